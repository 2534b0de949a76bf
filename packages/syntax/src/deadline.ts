import { ExtractionError } from "./extraction-error.js";

/** When work on one file must stop. */
export class Deadline {
  #time: number;
  readonly #extend: (() => number) | undefined;

  /** `extend` is asked whenever the time is up, and gives how many milliseconds more there are. */
  constructor(milliseconds: number, extend?: () => number) {
    this.#time = performance.now() + milliseconds;
    this.#extend = extend;
  }

  hasPassed(): boolean {
    if (performance.now() <= this.#time) return false;
    const more = this.#extend?.() ?? 0;
    if (more <= 0) return true;
    this.#time = performance.now() + more;
    return false;
  }

  throwIfPassed(): void {
    if (this.hasPassed()) throw timeoutError();
  }
}

export function timeoutError(): ExtractionError {
  return new ExtractionError(
    "parse_timeout",
    "Parsing ran out of time; exclude the file or raise timeoutMs.",
  );
}
