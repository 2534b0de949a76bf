import type { GitReader, IndexProgress } from "@firstread/contracts";
import type { CacheLayout } from "./cache/layout.js";

/** What every build of one store shares. */
export interface StoreContext {
  layout: CacheLayout;
  inProcess: boolean;
  /** Whether this process goes on answering, so that work done now is repaid later. */
  isResident: boolean;
  /** One reader for each layout, since it remembers HEAD's files. */
  git(): Promise<GitReader | undefined>;
  signal: AbortSignal;
  /** Told how many files are about to be parsed. Settles when more urgent work has had the processors. */
  giveWay: (fileCount: number) => Promise<void>;
  onProgress: (progress: IndexProgress) => void;
}
