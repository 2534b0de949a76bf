import type { Diagnostic } from "@firstread/contracts";
import { type Listing, renderListing } from "@firstread/report";
import { fitResult } from "../reply/fit.js";
import type { Request } from "../session.js";

/** One line of a page. */
export type Line = Listing["summary"][number];

/** A titled list of lines. */
export function section(title: string, lines: Line[]): Listing["sections"][number] {
  return { title, items: lines.map((line) => ({ line })) };
}

/** Lays data out as Markdown that fits one reply, with its warnings last. */
export function renderFitted<Data extends { diagnostics: Diagnostic[] }>(
  data: Data,
  layOut: (data: Data) => Listing,
  { maxBytes }: Request,
): string {
  const render = (shown: Data): string => {
    const { summary, sections } = layOut(shown);
    const warnings = shown.diagnostics.flatMap(({ severity, message }) =>
      severity === "info" ? [] : [[message]],
    );
    return renderListing(
      { summary, sections: [...sections, section("Warnings", warnings)] },
      { format: "markdown" },
    );
  };
  return fitResult(data, render, maxBytes);
}
