import { Worker } from "node:worker_threads";

/** Calls `end` at a `Date.now()` time, also in the middle of a loop, a pattern or a parse. `end` must exit. */
export function endAt(time: number, end: () => never): void {
  Object.assign(globalThis, { firstreadTimeIsUp: end });
  const thread = new URL("./watchdog-thread.js", import.meta.url);
  new Worker(thread, { workerData: time, execArgv: [], env: {}, stdout: true, stderr: true })
    .on("error", () => {})
    .unref();
}
