// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { isUsable } from "./cards/card.js";
export { deriveCards } from "./cards/derive.js";
export { proposeCard } from "./cards/propose.js";
export { reviewCards } from "./cards/review-cards.js";
export { cardLifts } from "./cards/select.js";
export { findCard } from "./cards/store.js";
export { summarizeRemarks } from "./events/remarks.js";
export { feedbackFromEvents } from "./feedback/from-events.js";
export { feedbackFromUse } from "./feedback/from-use.js";
export { isFeedbackOn, resetFeedback, switchFeedback } from "./feedback/log.js";
export { feedbackLifts } from "./feedback/signal.js";
export type { Lift } from "./lift.js";
