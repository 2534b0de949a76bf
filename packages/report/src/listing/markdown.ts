import { codeSpan, escapeLineStart, escapeMarkdown, printable } from "../escape.js";
import { type Listing, type Section, type Span, sectionTitle } from "./listing.js";

/** A name in backticks, or a word such as `__init__.py`, which as prose would bristle with backslashes. */
const NAME_IN_PROSE = /(?<![^ ("])(`[^`]+`|[\w./:-]*(?<![A-Za-z0-9])_(?:[\w./:-]*\w)?)(?![^ )",.;:])/;

/** Escapes prose, and sets the names in it as code. */
function prose(text: string): string {
  return printable(text)
    .trim()
    .split(NAME_IN_PROSE)
    .map((part, position) =>
      position % 2 === 1 ? codeSpan(part.replaceAll("`", "")) : escapeMarkdown(part, "person"),
    )
    .join("");
}

function inline(spans: Span[]): string {
  const parts: string[] = [];
  for (const span of spans) {
    if (typeof span === "string") parts.push(prose(span));
    else if ("literal" in span) parts.push(span.literal && codeSpan(span.literal));
    else if (span.aside) parts.push(parts.length > 0 ? `— ${prose(span.aside)}` : prose(span.aside));
  }
  return escapeLineStart(parts.filter(Boolean).join(" "));
}

function sectionBlock(section: Section): string {
  const items = section.items.flatMap(({ line, details = [] }, position) => {
    const bullet = section.marker === "number" ? `${position + 1}. ` : "- ";
    const box = section.marker === "checkbox" ? "[ ] " : "";
    const indent = " ".repeat(bullet.length);
    return [bullet + box + inline(line), ...details.map((spans) => `${indent}- ${inline(spans)}`)];
  });
  return `## ${prose(sectionTitle(section))}\n\n${items.join("\n")}`;
}

/** A listing as Markdown, without a final line end. */
export function markdown(listing: Listing): string {
  const sections = listing.sections.filter((section) => section.items.length > 0);
  return [...listing.summary.map(inline), ...sections.map(sectionBlock)].join("\n\n");
}
