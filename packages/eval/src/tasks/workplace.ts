import { resolve } from "node:path";
import { type CloneOptions, folderName } from "../git/clones.js";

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

/** Where the index of a commit is kept. */
export function snapshotFolder({ work }: Workplace, repo: string, commit: string): string {
  return resolve(work, "snapshots", folderName(repo), commit);
}
