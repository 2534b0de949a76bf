import type { Diagnostic } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { printable, type RenderOptions } from "@firstread/report";
import type { Call } from "./command.js";
import { isTerminal, writeErr, writeOut } from "./streams.js";

const SGR = { heading: [1, 22], literal: [36, 39], aside: [2, 22] } as const;

function terminalLook(): RenderOptions {
  if (!isTerminal(process.stdout)) return {};
  const width = Math.min(Math.max(process.stdout.columns || 100, 60), 140);
  if (process.env.NO_COLOR) return { width };
  return { width, paint: (style, text) => `\x1b[${SGR[style][0]}m${text}\x1b[${SGR[style][1]}m` };
}

/** JSON.stringify leaves some control characters as they are; escaped, they parse to the same value. */
function toJson(result: unknown): string {
  return JSON.stringify(result, null, 2).replace(/[\x7f-\x9f\u061c\u200e-\u2069]/g, printable);
}

/** Prints a result in the format asked for, and its warnings on stderr. `render` must use the redacted result that it is given. */
export async function printResult<Result extends { diagnostics: Diagnostic[] }>(
  call: Call,
  unredacted: Result,
  render: (result: Result, options: RenderOptions) => string,
): Promise<void> {
  const result = redactResult(unredacted);
  for (const { severity, message } of result.diagnostics) {
    if (severity !== "info") writeErr(`firstread: ${severity}: ${printable(message)}\n`);
  }
  const format = call.value("format");
  if (format === "json") return writeOut(`${toJson(result)}\n`);
  const diagnostics = result.diagnostics.filter(({ severity }) => severity === "info");
  return writeOut(render({ ...result, diagnostics }, format === "markdown" ? { format } : terminalLook()));
}
