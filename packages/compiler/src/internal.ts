// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { printable } from "@firstread/contracts/internal/escape";
export { dataFolderOf } from "./memory/data-folder.js";
export { closeMatches } from "./queries/close-matches.js";
export type { Page } from "./render/page.js";
export { counted } from "./render/parts.js";
export { renderFiles, renderIndex } from "./render/render-inventory.js";
export { renderPage } from "./render/render-page.js";
