// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { fenceFor, spellOutControls } from "./escape.js";
export { excerptBlock } from "./pack/markdown.js";
export { PROMPT_BUDGET, planBlock, rulesBlock, shownCards, shownTargets } from "./results/prompt-blocks.js";
