// What Firstread's own packages share. It is no part of the public API, and may change in any release.
export { readChangeDetails } from "./git/change-details.js";
export { readHeadStamp } from "./git/head.js";
export { hiddenPathsIn } from "./rules/hidden-paths-in.js";
export { matchesPatterns } from "./rules/matches-patterns.js";
export { Pacer } from "./scan/pacer.js";
export { rescanKnown } from "./scan/scan-files.js";
export { readRegularFile } from "./text/read-file.js";
