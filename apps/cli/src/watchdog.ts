import { Worker } from "node:worker_threads";

/** An inspector's request is the only way for another thread to interrupt this one. It opens no port. */
const WATCHER = `
const { workerData: time } = require("node:worker_threads");
setTimeout(() => {
  const session = new (require("node:inspector").Session)();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: "firstreadTimeIsUp()" });
  session.disconnect();
}, time - Date.now());`;

/** Calls `end` at a `Date.now()` time, also in the middle of a loop, a pattern or a parse. `end` must exit. */
export function endAt(time: number, end: () => never): void {
  Object.assign(globalThis, { firstreadTimeIsUp: end });
  new Worker(WATCHER, { eval: true, workerData: time, execArgv: [], env: {}, stdout: true, stderr: true })
    .on("error", () => {})
    .unref();
}
