import { spellOutControls } from "./escape.js";

/** Text that is safe in an element or a quoted attribute, in HTML and in SVG. */
export function escapeMarkup(text: string): string {
  return spellOutControls(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
