import { integerOf } from "./fields.js";

/** A shell tool's result, without what the client wrote around it. */
interface ShellResult {
  text: string;
  exitCode?: number;
}

/** Each has the group `text`, and `code` where the status is shown. */
const WRAPPINGS = [
  // Codex
  /^(?:Chunk ID: .*\n)?Wall time: .*\n(?:Process exited with code (?<code>-?\d+)\n|Process running .*\n)(?:Original token count: .*\n)?Output:\n(?<text>[\s\S]*)$/,
  /^Exit code: (?<code>-?\d+)\nWall time: .*\n(?:Total output lines: .*\n)?Output:\n(?<text>[\s\S]*)$/,
  // Claude Code
  /^Exit code (?<code>\d+)(?:\n|$)(?<text>[\s\S]*)$/,
  // Pi
  /^(?<text>[\s\S]*?)(?:\n\n)?Command exited with code (?<code>\d+)$/,
  // Copilot CLI
  /^(?<text>[\s\S]*?)\n?<(?:shellId: \S+ completed|exited) with exit code (?<code>-?\d+)>$/,
  // OpenHands
  /^(?<text>[\s\S]*?)(?:\n\[(?:The command completed|Current working directory|Python interpreter).*\]){0,3}\n\[Command finished with exit code (?<code>-?\d+)\]$/,
];

/** Gemini names the status only when it is not 0. */
const GEMINI =
  /^(?:<untrusted_context>\n)?Output: (?<text>[\s\S]*?)(?<error>\nError: .*)?(?:\nExit Code: (?<code>-?\d+))?(?<signal>\nSignal: .*)?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+(?:\n<\/untrusted_context>)?(?:\s*<hook_context>[\s\S]*)?$/;

/** Takes a client's header or footer off a shell tool's result. */
export function unwrapShellResult(output: string): ShellResult {
  const gemini = GEMINI.exec(output)?.groups;
  if (gemini) {
    const exitCode = integerOf(gemini.code) ?? (gemini.error || gemini.signal ? undefined : 0);
    return { text: gemini.text === "(empty)" ? "" : (gemini.text ?? ""), exitCode };
  }
  for (const wrapping of WRAPPINGS) {
    const groups = wrapping.exec(output)?.groups;
    if (groups) return { text: groups.text ?? "", exitCode: integerOf(groups.code) };
  }
  return { text: output };
}
