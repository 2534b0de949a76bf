// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { bridgeSource } from "./bridges/bridge-source.js";
export { chosenDeadline, deadlineOf } from "./deadlines.js";
export type { Deliberation, HookProgress } from "./host.js";
export { isMachineNotice } from "./machine-notice.js";
export { isPlainCall, runPlainCall } from "./plain-call.js";
export { inputsOf, SHIPPED_MODEL, type SpeakingModel } from "./speaking/choose.js";
export type { Features } from "./speaking/prompt-features.js";
