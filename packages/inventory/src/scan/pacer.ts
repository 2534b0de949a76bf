const TURN_MS = 40;

/** Long work uses synchronous calls for speed; this lets timers run, and a server answer its client, in between. */
export class Pacer {
  #due = performance.now() + TURN_MS;

  /** Whether the work has had its turn. */
  isDue(): boolean {
    return performance.now() >= this.#due;
  }

  /** Lets waiting events run. */
  async pause(): Promise<void> {
    await new Promise((resolve) => setImmediate(resolve));
    this.#due = performance.now() + TURN_MS;
  }
}
