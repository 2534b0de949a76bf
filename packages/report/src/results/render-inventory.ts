import { type FilesResult, type IndexResult, refuseUnknownOptions } from "@firstread/contracts";
import type { RenderOptions } from "../listing/listing.js";
import { listingText, RENDER_OPTIONS } from "../listing/render-listing.js";
import { counted, warningsSection } from "./parts.js";

/** As in ` (12 source, 3 docs)`, most frequent first. */
function tally(labels: string[]): string {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const parts = [...counts]
    .sort(([, first], [, second]) => second - first)
    .map(([label, count]) => counted(count, label, label));
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

/** Renders the inventory, one file to a line. */
export function renderFiles({ files, skipped, diagnostics }: FilesResult, options?: RenderOptions): string {
  refuseUnknownOptions("renderFiles", options, RENDER_OPTIONS);
  const reasons = skipped.map(({ reason }) => reason.replaceAll("_", " "));
  const summary = [
    [`Indexed: ${counted(files.length, "file")}${tally(files.map(({ role }) => role))}`],
    [`Skipped: ${counted(skipped.length, "path")}${tally(reasons)}`],
  ];
  const kept = files.map(({ path, role, language }) => ({
    line: [{ literal: path }, { aside: `${role}, ${language}` }],
  }));
  const left = skipped.map(({ path }, at) => ({ line: [{ literal: path }, { aside: reasons[at] ?? "" }] }));
  const sections = [
    { title: "Files", items: kept },
    { title: "Skipped", items: left },
    warningsSection(diagnostics),
  ];
  // People filter this list with grep, so an entry never wraps.
  return listingText({ summary, sections }, { ...options, width: Number.POSITIVE_INFINITY });
}

/** Renders what an index holds, with every diagnostic, the merely informative ones too. */
export function renderIndex(result: IndexResult, options?: RenderOptions): string {
  refuseUnknownOptions("renderIndex", options, RENDER_OPTIONS);
  const { root, files, skipped, imports, commits, diagnostics } = result;
  const contents = `${counted(files, "file")}, ${counted(imports, "import")}, ${counted(commits, "commit")}.`;
  const left = skipped > 0 ? ` Skipped ${counted(skipped, "path")}.` : "";
  const notes = diagnostics.filter(({ severity }) => severity === "info");
  const sections = [
    { title: "Notes", items: notes.map(({ message }) => ({ line: [message] })) },
    warningsSection(diagnostics),
  ];
  return listingText({ summary: [["Indexed", { literal: root }], [contents + left]], sections }, options);
}
