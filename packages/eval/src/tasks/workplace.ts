import type { CloneOptions } from "../git/clones.js";

/** How far a long job is. */
export interface Progress {
  step(label: string): void;
  clear(): void;
}

/** Where tasks get their repositories and indexes, and how a run keeps its caller informed. */
export interface Workplace {
  /** Keeps `snapshots/OWNER__NAME/COMMIT`, and scratch trees while they are in use. */
  work: string;
  clones: CloneOptions;
  /** Told of trouble that does not end the run. */
  note(message: string): void;
  /** Starts to show a job of so many steps. */
  progress(total: number): Progress;
}
