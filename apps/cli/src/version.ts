import manifest from "../package.json" with { type: "json" };

/** The release. */
export const VERSION: string = manifest.version;

/** What the program is for, in one line. */
export const DESCRIPTION: string = manifest.description;
