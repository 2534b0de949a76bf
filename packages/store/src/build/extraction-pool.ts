import { fork } from "node:child_process";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Pacer } from "@firstread/inventory/internal";
import { workerEntry } from "../worker-entry.js";
import { createExtractor, type Extraction, type ExtractionJob } from "./extract.js";

/** Up to this many files, starting a process costs more than it saves. */
const MAX_INLINE_JOBS = 12;
const MAX_INLINE_BYTES = 256 << 10;
const JOBS_PER_WORKER = 40;
const MAX_WORKERS = 6;
/** What a busy process takes: one core to run on, and one for its compiler and git. */
const OWN_CORES = 2;
/** Jobs queued in a worker, so that it never waits for this process. */
const JOBS_IN_FLIGHT = 48;
const SHARES_OF_QUEUE = 8;
const HANG_MS = 60_000;

type Receiver = (extraction: Extraction) => void;

/** How to extract. */
interface PoolOptions {
  signal: AbortSignal;
  inProcess: boolean;
  isResident?: boolean;
  /** Workers that would compete with this process start only once this has settled. */
  giveWay?: (fileCount: number) => Promise<void>;
  /** The worker's program, and how long it may be silent. The defaults are the real ones. */
  worker?: { entry: string; hangMs: number };
}

/** A parse cannot be interrupted, so that of a large file would hold up this process's hooks and answers. */
export function needsWorker({ root, file }: ExtractionJob): boolean {
  try {
    return statSync(`${root}/${file.path}`).size > MAX_INLINE_BYTES;
  } catch {
    return false;
  }
}

/** Extracts on this thread, from the end of the queue, until that is empty or the signal is aborted. */
export async function extractInline(
  queue: ExtractionJob[],
  receive: Receiver,
  signal: AbortSignal,
): Promise<void> {
  if (queue.length === 0) return;
  const extract = createExtractor();
  const pacer = new Pacer();
  for (let job = queue.pop(); job && !signal.aborted; job = queue.pop()) {
    receive(await extract(job));
    // The lock's heartbeat and the deadline of a partial answer are timers.
    if (pacer.isDue()) await pacer.pause();
  }
}

/**
 * Feeds one worker from the end of the queue until that is empty or the worker dies. Workers are
 * processes, not threads, so that a crash of the engine itself costs only the file being parsed.
 * @returns Whether the worker started.
 */
async function runWorker(queue: ExtractionJob[], receive: Receiver, options: PoolOptions): Promise<boolean> {
  const { signal, worker: { entry, hangMs } = { entry: workerEntry(), hangMs: HANG_MS } } = options;
  const { NODE_EXTRA_CA_CERTS: _slowsStartUp, NODE_OPTIONS: _hostFlags, ...env } = process.env;
  const worker = fork(entry, {
    // Little outlives one file, so a larger nursery would only take memory.
    execArgv: ["--max-semi-space-size=4"],
    env,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const inFlight: ExtractionJob[] = [];
  const stop = (): void => void worker.kill("SIGKILL");
  const watchdog = setTimeout(stop, hangMs);
  signal.addEventListener("abort", stop);
  let started = false;

  try {
    await new Promise<void>((resolve, reject) => {
      worker.on("error", () => resolve()).on("close", () => resolve());
      worker.on("message", (extractions: Extraction[]) => {
        started = true;
        inFlight.splice(0, extractions.length);
        watchdog.refresh();
        // Shares shrink with the queue, so that the workers end together.
        const share = Math.min(JOBS_IN_FLIGHT, Math.ceil(queue.length / SHARES_OF_QUEUE) + 1);
        const jobs = queue.splice(Math.max(0, queue.length - share + inFlight.length)).reverse();
        inFlight.push(...jobs);
        if (jobs.length > 0) worker.send(jobs);
        try {
          for (const extraction of extractions) receive(extraction);
        } catch (error) {
          reject(error);
        }
        if (inFlight.length === 0 || signal.aborted) resolve();
      });
    });
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", stop);
    stop();
  }

  // Answers come in batches, so only a job that was answered alone can be blamed.
  const culprit = inFlight[0]?.isSuspect ? inFlight.shift() : undefined;
  queue.push(
    ...inFlight
      .splice(0)
      .map((job) => ({ ...job, isSuspect: true }))
      .reverse(),
  );
  if (culprit?.failure) receive({ newWords: [] });
  else if (culprit) queue.push({ ...culprit, failure: "The parser crashed or hung." });
  return started;
}

/** Extracts every job, roughly in order, in parallel when there are many. */
export async function extractAll(
  jobs: readonly ExtractionJob[],
  receive: Receiver,
  options: PoolOptions,
): Promise<void> {
  const { signal, inProcess } = options;
  const queue = jobs.toReversed();
  const isMuch = jobs.length > MAX_INLINE_JOBS || jobs.some(needsWorker);
  if (isMuch && !inProcess) {
    const workers = Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(jobs.length / JOBS_PER_WORKER));
    const urgentWork = options.giveWay?.(jobs.length);
    await Promise.all(
      Array.from({ length: workers }, async (_, position) => {
        if (position >= availableParallelism() - OWN_CORES) await urgentWork;
        while (queue.length > 0 && !signal.aborted && (await runWorker(queue, receive, options)));
      }),
    );
  }
  // Optimising a grammar takes up to seconds and holds up the process's exit; a few files never repay it.
  if (queue.length > 0 && !inProcess && !options.isResident) setFlagsFromString("--liftoff-only");
  // Also the way out where no process can be started.
  await extractInline(queue, receive, signal);
  signal.throwIfAborted();
}
