// Claude Code, Codex and Gemini CLI share one payload and one reply; they differ in how a tool's result comes.
import { fileURLToPath } from "node:url";
import { contentText, defined, type Fields, fieldsOf, integerOf, textOf } from "../tools/fields.js";
import { readSteps } from "../tools/shell/steps.js";
import type { ToolCall } from "../tools/tool-call.js";
import { type Dialect, kindOf, startDetail, stopDetail } from "./dialect.js";
import type { HookClient, HookDetail, HookEventKind } from "./hook-event.js";
import { findInTranscript } from "./transcript.js";

type ToolResult = Partial<Omit<ToolCall, "name" | "id">>;

/** Gemini puts what earlier hooks said in front of the user's words. */
const HOOK_CONTEXT = /^(?:\s*<hook_context>[\s\S]*?<\/hook_context>)+\s*/;

function startOf({ hook_event_name: name, agent_id, agent_type, source }: Fields): HookDetail | undefined {
  if (name === "SubagentStart")
    return textOf(agent_id)
      ? defined<HookDetail>({ kind: "start", source: "subagent", agentType: textOf(agent_type) })
      : undefined;
  // The main thread's compaction also comes as a session start, whose reply reaches the model.
  if (name === "PostCompact") return textOf(agent_id) ? startDetail("compact") : undefined;
  return startDetail(name === "PreCompact" ? "compact" : source);
}

function detailOf(
  kind: HookEventKind,
  payload: Fields,
  resultOf: (payload: Fields) => ToolResult,
): HookDetail | undefined {
  if (kind === "start") return startOf(payload);
  if (kind === "prompt") {
    const prompt = (textOf(payload.prompt) ?? "").replace(HOOK_CONTEXT, "");
    return defined({ kind, prompt, source: textOf(payload.source) });
  }
  if (kind === "stop") return stopDetail(payload.stop_hook_active === true, payload.aborted === true);
  const name = textOf(payload.tool_name);
  if (!name) return undefined;
  const id = textOf(payload.tool_use_id);
  return { kind, call: defined({ name, input: payload.tool_input, id, ...resultOf(payload) }) };
}

/** The dialect of a client that sends Claude Code's fields. */
export function claudeShaped(client: HookClient, resultOf: (payload: Fields) => ToolResult): Dialect {
  return {
    contextOn: ["start", "prompt", "tool"],
    sendsBack: true,
    nameOf: (payload) => textOf(payload.hook_event_name),
    parse(payload) {
      // Cursor also runs the hooks in Claude Code's settings. Its own entry answers, so that nothing counts twice.
      if (payload.cursor_version !== undefined) return undefined;
      const name = textOf(payload.hook_event_name) ?? "";
      const kind = kindOf(client, name);
      const detail = kind && detailOf(kind, payload, resultOf);
      if (!detail) return undefined;
      const conversation = textOf(payload.session_id) ?? "";
      return defined({
        client,
        name,
        conversation,
        subagent: textOf(payload.agent_id),
        cwd: textOf(payload.cwd),
        transcript: textOf(payload.transcript_path),
        ...detail,
      });
    },
    // Codex discards a reply that has any key it does not know.
    format: ({ context, message, sendBack }, name) =>
      context || message || sendBack
        ? {
            ...(sendBack && { decision: "block", reason: sendBack }),
            ...(message && { systemMessage: message }),
            ...(context && { hookSpecificOutput: { hookEventName: name, additionalContext: context } }),
          }
        : undefined,
  };
}

/** The hook gets a read's bare text, while the model gets numbered lines. */
function numberLines(file: Fields): string | undefined {
  if (typeof file.content !== "string") return undefined;
  const first = integerOf(file.startLine) ?? 1;
  return file.content
    .split(/\r?\n/)
    .map((line, offset) => `${first + offset}\t${line}`)
    .join("\n");
}

/** Claude Code's shell keeps its folder, and the hook is told where a line ended. This works back to where it began. */
function claudeWorkdir({ tool_input, cwd, agent_id }: Fields): ToolResult {
  const input = fieldsOf(tool_input);
  // A subagent's shell starts afresh for each command.
  if (typeof input.command !== "string" || !/\b(?:cd|pushd)\b/.test(input.command) || agent_id) return {};
  const end = readSteps(`${input.command}\n:`).at(-1)?.folder ?? "/";
  const moves = end.split("/").filter((name) => name !== "" && name !== ".");
  const entered = moves
    .filter((name) => name !== "..")
    .map((name) => `/${name}`)
    .join("");
  if (end.startsWith("/") || !textOf(cwd)?.replaceAll("\\", "/").endsWith(entered)) return {};
  // The name of a folder that was left is unknown, and any name cancels against the `..`.
  const workdir = moves
    .reverse()
    .map((name) => (name === ".." ? "_" : ".."))
    .join("/");
  return { input: { ...input, workdir } };
}

function claudeResult(payload: Fields): ToolResult {
  if (payload.hook_event_name === "PostToolUseFailure") {
    const output = textOf(payload.error);
    return { output, failed: true, exitCode: integerOf(output?.match(/^Exit code (\d+)/)?.[1]) };
  }
  const response = fieldsOf(payload.tool_response);
  if (payload.tool_name === "Read") return { output: numberLines(fieldsOf(response.file)) };
  // A search that lists files has no text, also when it found none.
  if (Array.isArray(response.filenames) && !response.content)
    return { output: response.filenames.join("\n") };
  if (typeof response.stdout !== "string") return { output: contentText(payload.tool_response) };
  // A command that is still running has no status yet, and grep's "no match" is passed off as success.
  const isUnsettled = response.interrupted || response.backgroundTaskId || response.returnCodeInterpretation;
  const output = [response.stdout, textOf(response.stderr) ?? []].flat().join("\n");
  return { output, exitCode: isUnsettled ? undefined : 0 };
}

const claudeCode = claudeShaped("claude", (payload) => ({
  ...claudeResult(payload),
  ...(payload.tool_name === "Bash" && claudeWorkdir(payload)),
}));

/** Claude Code. Copilot CLI and VS Code also run the hooks in its settings, and only they send a time. */
export const claude: Dialect = {
  ...claudeCode,
  parse: (payload) => (payload.timestamp === undefined ? claudeCode.parse(payload) : undefined),
};

/** Codex tells a hook neither where a command ran nor how it ended, but has written both to its transcript. */
function codexCommand({ transcript_path, tool_use_id: id, tool_input }: Fields): ToolResult {
  if (typeof id !== "string") return {};
  const item = findInTranscript(transcript_path, JSON.stringify(id), ({ payload }) => {
    const found = fieldsOf(fieldsOf(payload).item);
    return found.id === id ? found : undefined;
  });
  const cwd = textOf(item?.cwd);
  const workdir = cwd?.startsWith("file:///") ? fileURLToPath(cwd) : cwd;
  return {
    exitCode: integerOf(item?.exit_code),
    ...(workdir && { input: { ...fieldsOf(tool_input), workdir } }),
  };
}

/** Codex. */
export const codex = claudeShaped("codex", (payload) => {
  const response = payload.tool_response;
  return {
    output: contentText(response),
    failed: (typeof response === "object" && fieldsOf(response).isError === true) || undefined,
    ...(payload.tool_name === "Bash" && codexCommand(payload)),
  };
});

const geminiCli = claudeShaped("gemini", (payload) => {
  const response = fieldsOf(payload.tool_response);
  const { server_name, tool_name } = fieldsOf(payload.mcp_context);
  const tool = textOf(tool_name);
  return {
    output: contentText(response.llmContent),
    failed: response.error ? true : undefined,
    mcp: tool === undefined ? undefined : defined({ server: textOf(server_name), tool }),
  };
});

/** Code that a model might copy is withheld. Other words get signs that look alike, and a key to them. */
function withoutAngles(context: string): string {
  const text = context.replace(/^( *\d+\t).*[<>].*$/gm, "$1[not shown: read this line]");
  if (!/[<>]/.test(text)) return text;
  return `${text.replaceAll("<", "‹").replaceAll(">", "›")}\n(‹ and › stand for the less-than and greater-than signs.)`;
}

/** Gemini CLI. It turns each `<` and `>` of a hook's context into an HTML entity. */
export const gemini: Dialect = {
  ...geminiCli,
  garbles: "<>",
  format: (reply, name) =>
    geminiCli.format({ ...reply, context: reply.context && withoutAngles(reply.context) }, name),
};
