// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { readChangeDetails } from "./git/change-details.js";
export { listChangesAmong } from "./git/changes.js";
export { readHeadStamp } from "./git/head.js";
export { WorkingFiles } from "./git/working-files.js";
export { hiddenPathsIn } from "./rules/hidden-paths-in.js";
export { matchesPatterns } from "./rules/matches-patterns.js";
export { findFile } from "./scan/find-file.js";
export { Pacer } from "./scan/pacer.js";
export { rescanKnown, scannedFolders } from "./scan/scan-files.js";
export { readRegularFile } from "./text/read-file.js";
