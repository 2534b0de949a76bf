import { defined, type Fields, fieldsOf, integerOf, textOf } from "../tools/fields.js";
import { type Dialect, stopDetail } from "./dialect.js";
import { placeOf } from "./folders.js";
import type { HookDetail, HookEvent } from "./hook-event.js";
import { findInTranscript } from "./transcript.js";

/** The payload need not name its event, but each event has fields of its own. */
function nameOf(payload: Fields): string | undefined {
  if (typeof payload.hookEventName === "string") return payload.hookEventName;
  if ("terminationReason" in payload || "executionNum" in payload || "fullyIdle" in payload) return "Stop";
  if ("toolCall" in payload || "stepIdx" in payload) return "PostToolUse";
  // A zero may be left out of the JSON, so the first call of a conversation can come with no field of its own.
  return "invocationNum" in payload || "conversationId" in payload ? "PreInvocation" : undefined;
}

/** Only newer versions send the prompt; the transcript always has it. */
function promptOf(payload: Fields): string {
  const text =
    textOf(payload.lastUserInput) ??
    findInTranscript(payload.transcriptPath, "USER_INPUT", (step) =>
      step.type === "USER_INPUT" ? textOf(step.content) : undefined,
    ) ??
    "";
  const start = text.indexOf("<USER_REQUEST>");
  const end = start < 0 ? -1 : text.indexOf("</USER_REQUEST>", start);
  return end < 0 ? text : text.slice(start + "<USER_REQUEST>".length, end).trim();
}

function detailOf(name: string, payload: Fields): HookDetail | undefined {
  if (name === "Stop") {
    return stopDetail(
      payload.continuationActive === true || (integerOf(payload.executionNum) ?? 0) > 0,
      /cancel|error|max_/i.test(textOf(payload.terminationReason) ?? ""),
    );
  }
  // This event comes before every model call; only the first of a turn follows a prompt.
  if (name === "PreInvocation") {
    return (integerOf(payload.invocationNum) ?? 0) === 0
      ? { kind: "prompt", prompt: promptOf(payload) }
      : undefined;
  }
  const toolCall = fieldsOf(payload.toolCall);
  const tool = textOf(toolCall.name);
  if (name !== "PostToolUse" || !tool) return undefined;
  const error = textOf(payload.error);
  const { ServerName, ToolName } = fieldsOf(toolCall.args);
  const mcpTool = textOf(ToolName);
  const call = {
    name: tool,
    input: toolCall.args,
    failed: error ? true : undefined,
    exitCode: integerOf(error?.match(/exit status (\d+)/)?.[1]),
    mcp: mcpTool === undefined ? undefined : defined({ server: textOf(ServerName), tool: mcpTool }),
  };
  return { kind: "tool", call: defined(call) };
}

/** Antigravity. */
export const antigravity: Dialect = {
  contextOn: ["prompt"],
  isTransient: true,
  sendsBack: true,
  nameOf,
  parse(payload) {
    const name = nameOf(payload) ?? "";
    const detail = detailOf(name, payload);
    if (!detail) return undefined;
    const place = placeOf(undefined, payload.workspacePaths, detail);
    const conversation = textOf(payload.conversationId) ?? "";
    return defined<HookEvent>({
      client: "antigravity",
      name,
      conversation,
      ...place,
      cwd: place.cwd ?? textOf(payload.cwd),
      transcript: textOf(payload.transcriptPath),
      ...detail,
    });
  },
  format({ context, sendBack }, name) {
    // A decision is required here, and any but "continue" lets the agent stop.
    if (name === "Stop") return sendBack ? { decision: "continue", reason: sendBack } : { decision: "stop" };
    return context ? { injectSteps: [{ ephemeralMessage: context }] } : {};
  },
};
