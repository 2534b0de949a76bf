import { printable } from "@firstread/report";

const LONGEST_LOG_LINE = 500;

/** Writes text. It settles once the text has left the process, or cannot. */
export type Write = (text: string) => Promise<void>;

/** Writes one line for people, on standard error. */
export function log(message: string): void {
  process.stderr.write(`firstread: ${printable(message.slice(0, LONGEST_LOG_LINE))}\n`);
}

/** Gives the caller the only way to standard output. Whatever else prints goes to standard error. */
export function claimStdout(): Write {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // Some clients close our standard error, which is no reason to stop.
  process.stderr.on("error", () => {});
  return (text) => new Promise((resolve) => write(text, () => resolve()));
}
