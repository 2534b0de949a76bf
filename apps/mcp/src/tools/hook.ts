// Claude Code can run a hook by calling a tool that `tools/list` leaves out, which spares it a process.
import { isAnsweredElsewhere } from "@firstread/agents/internal/overlap";
import { runHook } from "@firstread/hooks";
import { chosenDeadline } from "@firstread/hooks/internal";
import { resolveRoot } from "@firstread/inventory";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Session } from "../session.js";
import { log } from "../stdio/output.js";

/** The unlisted tool's name, which installed entries hold. */
export const HOOK_TOOL = "hook";

/** A template gives an object as JSON text. */
function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" && /^[[{]/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function onError(error: unknown): void {
  if (process.env.FIRSTREAD_DEBUG) log(String(error instanceof Error ? error.stack : error));
}

async function answer(args: Record<string, unknown>, session: Session, signal: AbortSignal): Promise<string> {
  const { env } = process;
  const { options, ...templated } = args;
  const flags = String(options).split(" ");
  // A template gives a missing field as empty text.
  const fields = Object.fromEntries(Object.entries(templated).filter(([, value]) => value !== ""));
  const cwd = typeof fields.cwd === "string" ? fields.cwd : session.startFolder;
  const entry = flags.includes("--plugin") ? "plugin" : "server";
  if (isAnsweredElsewhere("claude", entry, fields, session.startFolder, env)) return "";
  const payload = {
    ...fields,
    tool_input: parsed(fields.tool_input),
    tool_response: parsed(fields.tool_response),
  };
  return session.resident.use(resolveRoot(undefined, cwd), (repo) =>
    runHook("claude", payload, {
      quiet: flags.includes("--quiet"),
      sendBack: flags.includes("--send-back"),
      deadlineMs: chosenDeadline(env),
      host: { repo, cwd, env, signal },
      onError,
    }),
  );
}

/** Takes the hook's payload, with its flags as `options`, and gives what the command would print. It never fails. */
export async function callHookTool(
  args: Record<string, unknown>,
  session: Session,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const text = await answer(args, session, signal).catch(onError);
  return { content: [{ type: "text", text: text || "{}" }] };
}
