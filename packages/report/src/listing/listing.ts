/**
 * A run of text. `literal` is a path, name or command, and is never shortened; `aside` is secondary,
 * and is cut to fit a terminal. A plain string wraps.
 */
export type Span = string | { literal: string } | { aside: string };

/** One entry of a list. */
export interface Item {
  line: Span[];
  /** Further lines, indented below the first. */
  details?: Span[][];
}

/** A titled list. One with no items is not shown. */
export interface Section {
  title: string;
  items: Item[];
  marker?: "number" | "checkbox";
  /** How many more items there are. */
  omitted?: number;
}

/** A result, laid out once for both text and Markdown. Nothing in it is ever read as markup. */
export interface Listing {
  /** The opening lines. */
  summary: Span[][];
  sections: Section[];
}

/** How to render a result. */
export interface RenderOptions {
  /** `text` by default. */
  format?: "text" | "markdown";
  /** The columns that text should fit; 100 by default. */
  width?: number;
  /** Colours a piece of text. Without it, and in Markdown, the output is plain. */
  paint?: (style: "heading" | "literal" | "aside", text: string) => string;
  /**
   * Lists a plan's long shots in text too.
   * @internal
   */
  allTargets?: boolean;
}

/** A section's title, with a count when its list is partial. */
export function sectionTitle({ title, items, omitted }: Section): string {
  return omitted ? `${title} (${items.length} of ${items.length + omitted})` : title;
}
