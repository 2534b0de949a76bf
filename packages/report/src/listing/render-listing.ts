import type { Listing, RenderOptions } from "./listing.js";
import { markdown } from "./markdown.js";
import { textLines } from "./text.js";

/** Renders a listing as text or Markdown, ending in a line end. */
export function renderListing(listing: Listing, options: RenderOptions = {}): string {
  return `${options.format === "markdown" ? markdown(listing) : textLines(listing, options).join("\n")}\n`;
}
