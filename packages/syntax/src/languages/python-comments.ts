import { blank } from "../source-text.js";

const COMMENT_RUN = /^[ \t]*#[^\n]*\n(?:[ \t]*(?:#[^\n]*)?\n)*/gm;
/** The end of a run may describe the definition below it. */
const KEPT_LINES = 100;

function thin(run: string): string {
  const lines = run.split("\n");
  if (lines.length <= KEPT_LINES) return run;
  // The lines may be a string's, which the first of these quotes then ends.
  const closers = ['"""', "'''"].map((quotes) => lines.findIndex((line) => line.includes(quotes)));
  const isKept = (at: number): boolean => at === 0 || at >= lines.length - KEPT_LINES || closers.includes(at);
  return lines.map((line, at) => (isKept(at) ? line : blank(line))).join("\n");
}

/** At each comment the grammar looks past all that follow, for the next indent. So most of a long run is blanked. */
export function thinCommentRuns(text: string): string {
  return text.replace(COMMENT_RUN, thin);
}
