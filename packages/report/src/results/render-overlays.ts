import type { RenderOptions } from "../listing/listing.js";
import { renderListing } from "../listing/render-listing.js";

/** An imported overlay and its counts. */
interface Overlay extends Record<"files" | "edges" | "newEdges" | "staleFiles", number> {
  name: string;
  format: string;
}

/** One line for each overlay, below a summary. */
export function renderOverlays(
  summary: string,
  { overlays }: { overlays: readonly Overlay[] },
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
