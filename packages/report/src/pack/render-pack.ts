import type { Pack } from "@firstread/contracts";
import { spellOutControls } from "../escape.js";
import { markdown } from "./markdown.js";

/** A pack in the format that it was fitted for, ending in a line end. This text is what the budget covers. */
export function renderPack(pack: Pack): string {
  // JSON is not indented, since spaces cost tokens. A spelled-out character parses back to itself.
  return pack.format === "json" ? `${spellOutControls(JSON.stringify(pack))}\n` : markdown(pack);
}
