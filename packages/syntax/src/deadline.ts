import { type Context, createContext, Script } from "node:vm";
import { ExtractionError } from "./extraction-error.js";

/** In a shorter text, even a pattern that takes quadratic time ends sooner than it is worth starting a timer's thread. */
const LONGEST_UNGUARDED = 16_000;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
let guard: { context: Context; script: Script } | undefined;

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

  /**
   * Runs patterns over a text. They cannot look at the clock, so the engine stops them. Where time is then
   * extended, `work` starts again.
   */
  guard<Result>(text: string, work: () => Result): Result {
    if (text.length <= LONGEST_UNGUARDED) return work();
    guard ??= { context: createContext(), script: new Script("work()") };
    const { context, script } = guard;
    for (;;) {
      this.throwIfPassed();
      context.work = work;
      const timeout = Math.min(LONGEST_TIMEOUT_MS, Math.max(1, Math.ceil(this.#time - performance.now())));
      try {
        return script.runInContext(context, { timeout });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      } finally {
        context.work = undefined;
      }
    }
  }
}

export function timeoutError(): ExtractionError {
  return new ExtractionError(
    "parse_timeout",
    "Parsing ran out of time; exclude the file or raise timeoutMs.",
  );
}
