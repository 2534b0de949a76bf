import { writeOutput } from "@firstread/eval/internal";

/** Tells the user about progress or trouble, on standard error. */
export function note(message: string): void {
  process.stderr.write(`${message.replace(/[^\P{Cc}\n]/gu, " ")}\n`);
}

/** Writes a result to a file, whole or not at all, or to standard output when there is no path. */
export function writeResult(path: string | undefined, text: string | Uint8Array): void {
  if (path === undefined) process.stdout.write(text);
  else writeOutput(path, text);
}
