import { type OptionNames, refuseUnknownOptions } from "@firstread/contracts";
import type { Listing, RenderOptions } from "./listing.js";
import { markdown } from "./markdown.js";
import { textLines } from "./text.js";

/** The options that every renderer of a listing knows. */
export const RENDER_OPTIONS: OptionNames<RenderOptions> = {
  format: true,
  width: true,
  paint: true,
  allTargets: true,
};

/** {@link renderListing}, for a caller that has checked the options under its own name. */
export function listingText(listing: Listing, options: RenderOptions = {}): string {
  return `${options.format === "markdown" ? markdown(listing) : textLines(listing, options).join("\n")}\n`;
}

/** Renders a listing as text or Markdown, ending in a line end. */
export function renderListing(listing: Listing, options: RenderOptions = {}): string {
  refuseUnknownOptions("renderListing", options, RENDER_OPTIONS);
  return listingText(listing, options);
}
