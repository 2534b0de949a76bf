// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { isAnyParserBack } from "./build/missing-parsers.js";
export { repositoryCacheFolder } from "./cache/layout.js";
export { openSnapshot, type Snapshot } from "./snapshot.js";
export type { FolderWatcher } from "./suspects.js";
