import { statSync, writeFileSync } from "node:fs";
import { InputError } from "@firstread/contracts";
import { writeWhole } from "@firstread/state";

/** Writes a file whole or not at all, making its folder. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  try {
    // A device or a pipe must be written to, not replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, content);
    else writeWhole(path, content, { shared: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError("unwritable_file", `Cannot write ${path} (${code}). Choose another path.`);
  }
}
