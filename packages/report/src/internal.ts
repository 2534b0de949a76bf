// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { fenceFor, spellOutControls } from "./escape.js";
export { excerptBlock } from "./pack/markdown.js";
export { cardsListing } from "./results/cards.js";
export { feedbackListing } from "./results/feedback.js";
export { PROMPT_BUDGET, planBlock, rulesBlock, shownCards, shownTargets } from "./results/prompt-blocks.js";
export { remarksListing } from "./results/remark-stats.js";
export {
  cardLine,
  isShownDefinition,
  type PlaceExcerpt,
  placesBlock,
  type SearchLead,
  searchBlock,
} from "./results/remarks.js";
export { findingLines } from "./results/render-check.js";
export { renderOverlays } from "./results/render-overlays.js";
export { countsPhrase, lastTaskListing, outcomeSections } from "./results/rule-outcomes.js";
export { statsListing } from "./results/rule-stats.js";
