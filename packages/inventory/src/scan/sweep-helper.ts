// A second thread checks stamps from the end of the list, while the sweep itself comes from the start.
// Nobody waits for it: whatever it has not vouched for in time, the sweep checks as usual.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { HOLDS, STAMP_LENGTH, type Stamps } from "./stamps.js";

/**
 * Text, so that every bundle has it with no file of its own. It only ever says that a stamp holds. A path that
 * needs more care (absolute, or not UTF-8) leads to no file with that stamp here, and so is left to the sweep.
 */
const PROGRAM = `
const { lstatSync } = require("node:fs");
const options = { throwIfNoEntry: false };
require("node:worker_threads").parentPort.on("message", ({ root, paths, values, marks }) => {
  for (let index = marks.length - 1, end = paths.length; index >= 0 && marks[index] === 0; index--) {
    const start = end > 0 ? paths.lastIndexOf("\\0", end - 1) + 1 : 0;
    const at = index * ${STAMP_LENGTH};
    try {
      const { ctimeMs, mtimeMs, size, ino } = lstatSync(root + "/" + paths.slice(start, end), options);
      if (ctimeMs === values[at] && mtimeMs === values[at + 1] && size === values[at + 2] && ino === values[at + 3])
        Atomics.store(marks, index, ${HOLDS});
    } catch {}
    end = start - 1;
  }
});`;

function start(): Worker | undefined {
  if (availableParallelism() < 2) return undefined;
  try {
    const resourceLimits = { maxYoungGenerationSizeMb: 2 };
    const worker = new Worker(PROGRAM, { eval: true, execArgv: [], env: {}, resourceLimits });
    worker.unref();
    return worker.on("error", () => {});
  } catch {
    // Node's permission model may forbid threads.
    return undefined;
  }
}

const helper = start();
/** One string is sent much faster than thousands. */
const joinedPaths = new WeakMap<readonly string[], string>();

/** Sets the helper to work, and gives the marks for `findChanged`. They are new, so none is older than this call. */
export function askForHelp(root: string, { paths, values }: Stamps): Uint8Array {
  const marks = new Uint8Array(new SharedArrayBuffer(paths.length));
  if (!joinedPaths.has(paths)) joinedPaths.set(paths, paths.join("\0"));
  helper?.postMessage({ root, paths: joinedPaths.get(paths), values, marks });
  return marks;
}
