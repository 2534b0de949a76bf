// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { bridgeSource } from "./bridges/bridge-source.js";
export { chosenDeadline, deadlineOf } from "./deadlines.js";
export type { HookProgress } from "./host.js";
