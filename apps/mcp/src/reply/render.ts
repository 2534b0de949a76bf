import type { Diagnostic } from "@firstread/contracts";
import type { RenderOptions } from "@firstread/report";
import type { Request } from "../session.js";
import { fitResult } from "./fit.js";

/** A result as compact Markdown or JSON that fits one reply. */
export function renderResult<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  render: (result: Result, options: RenderOptions) => string,
  format: "markdown" | "json" | undefined,
  { maxBytes }: Request,
): string {
  return fitResult(
    result,
    (shown) => (format === "json" ? JSON.stringify(shown) : render(shown, { format: "markdown" })),
    maxBytes,
  );
}
