import type { IndexProgress } from "@firstread/contracts";
import type { Progress } from "@modelcontextprotocol/server";

const INTERVAL_MS = 200;
const PHASES = {
  scan: { from: 0, to: 10, label: "Listing files" },
  parse: { from: 10, to: 90, label: "Reading files" },
  link: { from: 90, to: 100, label: "Linking imports" },
};

/** Restates indexing's phases as the protocol wants them: one figure that only rises, a few times a second. */
export function reportProgress(send: (progress: Progress) => void): (progress: IndexProgress) => void {
  // Every call scans, and a quick scan is not worth a word.
  let last = { phase: "scan", progress: 0, time: performance.now() };
  return ({ phase, done, total }) => {
    const { from, to, label } = PHASES[phase];
    const progress = Math.round(10 * (from + (to - from) * Math.min(1, done / Math.max(1, total)))) / 10;
    const time = performance.now();
    if (progress <= last.progress || (phase === last.phase && time - last.time < INTERVAL_MS)) return;
    last = { phase, progress, time };
    send({ progress, total: 100, message: phase === "link" ? label : `${label}: ${done} of ${total}` });
  };
}
