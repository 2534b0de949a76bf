// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { type SyncResult, syncRules } from "./sync-rules.js";
