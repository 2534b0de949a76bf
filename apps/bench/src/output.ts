import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "@firstread/contracts";

/** Tells the user about progress or trouble, on standard error. */
export function note(message: string): void {
  process.stderr.write(`${message.replace(/[^\P{Cc}\n]/gu, " ")}\n`);
}

/** Writes a result to a file, whole or not at all, or to standard output when there is no path. */
export function writeResult(path: string | undefined, text: string | Uint8Array): void {
  if (path === undefined) return void process.stdout.write(text);
  const draft = `${path}.${process.pid}.draft`;
  try {
    // A device or a pipe must be written to, not replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      writeFileSync(path, text);
      return;
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text);
    try {
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError("unwritable_file", `Cannot write ${path} (${code}). Choose another path.`);
  }
}
