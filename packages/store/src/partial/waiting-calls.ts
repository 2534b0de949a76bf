import type { StoreContext } from "../context.js";
import type { Underway } from "../refresher.js";
import type { OpenIndex } from "../view.js";
import { isOutOfReach } from "./out-of-reach.js";
import { PartialViews } from "./partial-views.js";
import { valueBy } from "./value-by.js";

/** The share of a call's time in which nothing is prepared for a partial answer, as most refreshes are quick. */
const HEAD_START = 0.3;
/** Parsers wait no longer than this for a partial answer, which may itself be waiting for them. */
const LONGEST_YIELD_MS = 5000;

/** One call with a deadline. */
interface WaitingCall {
  /** A `performance.now()` time. */
  deadline: number;
  question: string | undefined;
  signal: AbortSignal | undefined;
  /** Settles when the call's work is done. */
  finished: Promise<void>;
}

/** Gives each call with a deadline the refreshed view if that comes in time, and otherwise a partial one. */
export class WaitingCalls {
  readonly #context: StoreContext;
  readonly #underway: () => Underway;
  /** What starts the partial answer of each unfinished call. */
  readonly #starters = new Map<WaitingCall, () => void>();
  #partials: PartialViews | undefined;
  /** How many files the running build has yet to parse. */
  backlog = 0;

  constructor(context: StoreContext, underway: () => Underway) {
    this.#context = context;
    this.#underway = underway;
  }

  /** Answers at once the calls that a build of this many files cannot serve. Settles when they are done. */
  async serveFirst(fileCount: number, closing: AbortSignal): Promise<void> {
    this.backlog = fileCount;
    const hopeless = [...this.#starters].filter(([{ deadline }]) => isOutOfReach(fileCount, deadline));
    for (const [, start] of hopeless) start();
    const finished = Promise.all(hopeless.map(([call]) => call.finished));
    await valueBy(finished, performance.now() + LONGEST_YIELD_MS, closing);
  }

  /** The view, which is held. */
  viewFor(call: WaitingCall, turn: Promise<OpenIndex>): Promise<OpenIndex> {
    const { deadline, signal } = call;
    const over = new AbortController();
    const stop = (): void => over.abort();
    return new Promise((resolve, reject) => {
      let isAnswered = false;
      const answer = (view: OpenIndex): void => {
        if (isAnswered) view.release();
        isAnswered = true;
        resolve(view);
      };
      const answerInPart = async (): Promise<void> => {
        if (over.signal.aborted) return;
        this.#partials ??= new PartialViews(this.#context, this.#underway);
        const view = await this.#partials.by(deadline, call.question, over.signal);
        if (view) answer(view);
      };
      let isStarted = false;
      const start = (): void => {
        if (!isStarted) answerInPart().catch(reject);
        isStarted = true;
      };
      const headStart = isOutOfReach(this.backlog, deadline)
        ? 0
        : (deadline - performance.now()) * HEAD_START;
      const timer = setTimeout(start, headStart);
      this.#starters.set(call, start);
      void call.finished.then(() => this.#starters.delete(call));
      signal?.addEventListener("abort", stop);
      turn.then(answer, reject).finally(() => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
        stop();
        this.#partials?.close();
        this.#partials = undefined;
      });
    });
  }
}
