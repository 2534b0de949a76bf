import type { IndexProgress, WarmProgress } from "@firstread/contracts";
import { isTerminal, writeErr } from "./streams.js";

/** What the bar can show. */
export type Progress = IndexProgress | WarmProgress;

const PHASES = {
  scan: "Scanning",
  parse: "Parsing",
  link: "Linking",
  download: "Fetching",
  embed: "Embedding",
} as const;
const BAR_COLUMNS = 24;
const REDRAW_MS = 80;
/** A warm query is over before this, and so shows no bar. */
const QUIET_MS = 400;
const ERASE_LINE = "\r\x1b[K";

function draw({ phase, done, total }: Progress): string {
  if (total <= 0) return `${PHASES[phase]}...`;
  const filled = Math.round(Math.min(done / total, 1) * BAR_COLUMNS);
  return `${PHASES[phase].padEnd(8)} [${"#".repeat(filled).padEnd(BAR_COLUMNS, "-")}] ${done}/${total}`;
}

/** Runs work while a bar on stderr, if that is a terminal, shows how far indexing has come. */
export async function withProgressBar<T>(
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  let nextDraw = Date.now() + QUIET_MS;
  let shownPhase: string | undefined;
  try {
    return await work((progress) => {
      const isNewPhase = shownPhase !== undefined && shownPhase !== progress.phase;
      if ((Date.now() < nextDraw && !isNewPhase) || !isTerminal(process.stderr)) return;
      nextDraw = Date.now() + REDRAW_MS;
      shownPhase = progress.phase;
      writeErr(ERASE_LINE + draw(progress).slice(0, (process.stderr.columns || 80) - 1));
    });
  } finally {
    if (shownPhase) writeErr(ERASE_LINE);
  }
}
