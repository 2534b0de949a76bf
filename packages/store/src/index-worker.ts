// A child process that extracts documents. It answers jobs in order, several to a message, and ends with
// its parent. An empty message says that it is alive.
import { setFlagsFromString } from "node:v8";
import { createExtractor, type Extraction, type ExtractionJob } from "./build/extract.js";

/** A message costs about as much as a small file. */
const ANSWERS_PER_MESSAGE = 16;
const LONGEST_SILENCE_MS = 100;

function die(): void {
  // A plain exit would wait for the WebAssembly optimiser, which can take seconds.
  process.kill(process.pid, "SIGKILL");
}

/** Waiting for the write means that a crash on a later file is not blamed on these. */
function send(extractions: Extraction[]): Promise<void> {
  return new Promise((sent) =>
    process.send?.(extractions, (error: Error | null) => (error ? die() : sent())),
  );
}

const extract = createExtractor(() => void send([]));

const waiting: ExtractionJob[] = [];
let isBusy = false;

async function answerWaiting(): Promise<void> {
  const done: Extraction[] = [];
  const due = performance.now() + LONGEST_SILENCE_MS;
  for (let job = waiting.shift(); job; job = waiting.shift()) {
    done.push(await extract(job));
    const isDue = done.length >= ANSWERS_PER_MESSAGE || performance.now() > due;
    if (isDue || job.isSuspect || waiting[0]?.isSuspect) break;
  }
  await send(done);
}

/** Each batch has its own turn of the event loop, so that new jobs arrive in between. */
function work(): void {
  isBusy = waiting.length > 0;
  if (isBusy) setImmediate(() => answerWaiting().then(work, die));
}

// The optimising compiler is a sixth of a worker's time. These halve that, and its code runs no slower.
// An engine that lacks one of them only complains.
for (const flag of [
  "--no-wasm-loop-unrolling",
  "--no-wasm-loop-peeling",
  "--max-inlined-bytecode-size=100",
  "--max-inlined-bytecode-size-cumulative=150",
])
  setFlagsFromString(flag);

process.on("disconnect", die);
process.on("message", (jobs: ExtractionJob[]) => {
  waiting.push(...jobs);
  if (!isBusy) work();
});
void send([]);
