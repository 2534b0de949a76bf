import { printable } from "../escape.js";
import { clip, columns } from "./columns.js";
import { type Listing, type RenderOptions, type Section, type Span, sectionTitle } from "./listing.js";

type Layout = Required<Pick<RenderOptions, "width" | "paint">>;

/** The columns that text fits unless told otherwise. */
export const DEFAULT_WIDTH = 100;

/** With less room than this, a clipped aside says nothing. */
const SHORTEST_ASIDE = 12;

/** Lays spans out after a prefix. Lines that wrap are indented to where the first one's text began. */
function layOut(prefix: string, spans: Span[], { width, paint }: Layout): string[] {
  const lines: string[] = [];
  let line = prefix;
  let used = prefix.length;
  const isEmpty = () => used === prefix.length;
  const append = (gap: string, text: string, painted: string) => {
    const lead = isEmpty() ? "" : gap;
    line += lead + painted;
    used += lead.length + columns(text);
  };
  const wrap = () => {
    lines.push(line);
    line = " ".repeat(prefix.length);
    used = prefix.length;
  };

  for (const span of spans) {
    if (typeof span === "string") {
      for (const word of printable(span).split(" ").filter(Boolean)) {
        if (!isEmpty() && used + 1 + columns(word) > width) wrap();
        append(" ", word, word);
      }
    } else if ("literal" in span) {
      const text = printable(span.literal);
      append(" ", text, paint("literal", text));
    } else if (span.aside) {
      const whole = printable(span.aside);
      // Its first entry says the most, and half a name or line range would mislead.
      const first = columns(whole.split(/[;,] /, 1)[0] ?? "") + 1;
      const needed = Math.min(Math.max(first, SHORTEST_ASIDE), columns(whole));
      if (!isEmpty() && width - used - 2 < needed) wrap();
      const text = clip(whole, width - used - (isEmpty() ? 0 : 2));
      append("  ", text, paint("aside", text));
    }
  }
  return [...lines, line];
}

function markerFor({ marker, items }: Section, position: number): string {
  if (marker === "number") return `${String(position + 1).padStart(String(items.length).length)}. `;
  return marker === "checkbox" ? "[ ] " : "";
}

function sectionLines(section: Section, layout: Layout): string[] {
  const items = section.items.flatMap(({ line, details = [] }, position) => {
    const prefix = `  ${markerFor(section, position)}`;
    const indent = " ".repeat(prefix.length + 2);
    return [...layOut(prefix, line, layout), ...details.flatMap((spans) => layOut(indent, spans, layout))];
  });
  return [layout.paint("heading", printable(sectionTitle(section))), ...items];
}

/** A listing as lines for a terminal. */
export function textLines(
  listing: Listing,
  { width = DEFAULT_WIDTH, paint = (_, text) => text }: RenderOptions,
): string[] {
  const layout = { width, paint };
  const summary = listing.summary.flatMap((spans) => layOut("", spans, layout));
  const sections = listing.sections
    .filter((section) => section.items.length > 0)
    .flatMap((section) => sectionLines(section, layout));
  return summary.length > 0 && sections.length > 0
    ? [...summary, "", ...sections]
    : [...summary, ...sections];
}
