import { type Deadline, timeoutError } from "./deadline.js";
import { ExtractionError } from "./extraction-error.js";

/** In all, the parser may step back over this many characters, and over the text this many times. */
const FREE_CHARACTERS = 25_000_000;
const MOST_READINGS = 50;

/**
 * A text as the parser reads it. At each token some grammars go back to the start of a line, or on to the end of a
 * gap, which takes quadratic time and reports no progress. So the text ends early once too much of it has been read.
 */
export class MeteredText {
  /** Why the parser was not given all of it. */
  failure: ExtractionError | undefined;
  #allowance: number;
  #position = 0;
  #isMetered = true;

  constructor(
    private readonly text: string,
    private readonly deadline: Deadline,
  ) {
    this.#allowance = FREE_CHARACTERS + MOST_READINGS * text.length;
  }

  readonly from = (index: number): string => {
    if (this.#isMetered && !this.failure) {
      this.#allowance -= Math.max(0, this.#position - index);
      this.#position = index;
      if (this.#allowance < 0) this.failure = rereadError();
      else if (this.deadline.hasPassed()) this.failure = timeoutError();
    }
    return this.failure ? "" : this.text.slice(index);
  };

  /** A tree takes the text of its nodes from the same place, which is not the parser's work. */
  stopMetering(): void {
    this.#isMetered = false;
  }
}

function rereadError(): ExtractionError {
  return new ExtractionError("parse_timeout", "A very long line or gap makes parsing too slow.");
}
