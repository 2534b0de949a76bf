import { isInputError } from "@firstread/contracts";
import { redactError } from "@firstread/inventory";
import { printable } from "@firstread/report";
import { writeErr } from "./streams.js";

const LONGEST_MESSAGE = 1000;
const CHECK_ACCESS = "Check its permissions; FIRSTREAD_HOME moves the cache elsewhere.";
const REMEDIES: Record<string, string> = {
  EACCES: CHECK_ACCESS,
  EPERM: CHECK_ACCESS,
  EROFS: CHECK_ACCESS,
  ENOSPC: "Free some disk space; `firstread clean --all` deletes the caches.",
  embeddings_download_failed: "Run it again to go on from there, or pass --model FOLDER.",
  EMFILE: "Raise the limit on open files with `ulimit -n`.",
};

function explain(error: unknown): { message: string; status: number } {
  if (isInputError(error)) return { message: error.message, status: 2 };
  const cause = error instanceof Error ? error.message : String(error);
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const remedy = REMEDIES[code] ?? "Try `firstread doctor`, or set FIRSTREAD_DEBUG=1 to see where it failed.";
  return { message: `${cause.replace(/\.$/, "")}. ${remedy}`, status: 1 };
}

/** Prints an error as one line, and gives the exit status: 2 for bad input, 1 for a failure. */
export function report(error: unknown): number {
  const { message, status } = explain(redactError(error));
  // A message may quote a huge argument. Its cause comes first and its remedy last.
  const half = LONGEST_MESSAGE / 2;
  const line =
    message.length > LONGEST_MESSAGE ? `${message.slice(0, half)}…${message.slice(-half)}` : message;
  writeErr(`firstread: ${printable(line)}\n`);
  if (process.env.FIRSTREAD_DEBUG && error instanceof Error) writeErr(`${error.stack}\n`);
  return status;
}
