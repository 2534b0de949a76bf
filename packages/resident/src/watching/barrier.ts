// On Linux, all of a process's watches share one ordered queue. So once the event of a marker file has
// arrived, so has that of every change which ended before the marker was made.
import { type FSWatcher, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A marker that takes longer was probably dropped, and checking every file is then quicker than waiting. */
const LONGEST_WAIT_MS = 250;

const MARKER = "marker-";

let serial = 0;

/** Waits for the events that are under way. */
export class Barrier {
  readonly #folder: string;
  readonly #watcher: FSWatcher;
  readonly #waiting = new Map<string, () => void>();

  /** `folder` is our own, so nothing is written in a repository. Throws if it cannot be watched. */
  constructor(folder: string, onEvent: (isMarker: boolean) => void) {
    this.#folder = folder;
    this.#watcher = watch(folder, { persistent: false }, (_, name) => {
      onEvent(name?.startsWith(MARKER) ?? false);
      this.#waiting.get(name ?? "")?.();
    }).on("error", () => {});
  }

  /** Whether the marker's event came. */
  pass(): Promise<boolean> {
    const name = `${MARKER}${process.pid}-${++serial}`;
    return new Promise((resolve) => {
      const settle = (hasCome: boolean): void => {
        clearTimeout(timer);
        this.#waiting.delete(name);
        resolve(hasCome);
      };
      // After a stall the timer fires before waiting events are read, so give them one more turn.
      const timer = setTimeout(() => setImmediate(settle, false), LONGEST_WAIT_MS);
      this.#waiting.set(name, () => settle(true));
      try {
        writeFileSync(join(this.#folder, name), "");
        rmSync(join(this.#folder, name));
      } catch {
        settle(false);
      }
    });
  }

  close(): void {
    this.#watcher.close();
  }
}
