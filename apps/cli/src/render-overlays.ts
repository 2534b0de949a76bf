import type { OverlaysResult } from "@firstread/compiler";
import { type RenderOptions, renderListing } from "@firstread/report";

/** One line for each overlay, below a summary. */
export function renderOverlays(
  summary: string,
  { overlays }: OverlaysResult,
  options: RenderOptions,
): string {
  const items = overlays.map(({ name, format, files, edges, newEdges, staleFiles }) => {
    const links = format === "code-review-graph" ? [] : [`edges ${edges}`, `new to the graph ${newEdges}`];
    const facts = [
      format,
      `files ${files}`,
      ...links,
      ...(staleFiles > 0 ? [`stale files ${staleFiles}`] : []),
    ];
    return { line: [{ literal: name }], details: [[facts.join(", ")]] };
  });
  return renderListing({ summary: [[summary]], sections: [{ title: "Overlays", items }] }, options);
}
