import { realpathSync } from "node:fs";

/** The real path of this program's `firstread.js`. */
export function programFile(): string {
  return realpathSync(process.argv[1] ?? "");
}
