import type { FileId, SearchIndex, TaskPartKind } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import type { Feature } from "../rank/model.js";

/** Features of files, from the task alone. */
export type DirectSignal = (evidence: Evidence) => Feature[];

/** A file that is likely right, and how likely. */
export interface Leader {
  file: FileId;
  probability: number;
}

/** A definition: a file, and a position among its symbols. */
export interface SymbolRef {
  file: FileId;
  symbol: number;
}

/** What ranking asks of the symbol graph, which another package holds. */
export interface Relations {
  callees(from: SymbolRef): SymbolRef[];
  tests(targets: FileId[]): { file: FileId; score: number; relation: string; target: FileId }[];
}

/** How strongly the definitions that a task names lead to others. Each tally is by passage, with where it began. */
export interface Walk {
  /** By calls: one step away, two, and three. */
  steps: Tally<number>[];
  /** The classes that a named class, or a named method's, extends. */
  bases: Tally<number>;
}

/** What the first pass found. */
export interface Leads {
  files: Leader[];
  tests: Leader[];
  relations: Relations;
  walk: Walk;
}

/** Features of files, from their ties to the leaders. */
export type SpreadSignal = (evidence: Evidence, leads: Leads) => Feature[];

/** How much a mention in each kind of part is trusted. */
export const PART_TRUST: Record<TaskPartKind, number> = {
  title: 1,
  prose: 0.8,
  code: 0.5,
  trace: 0.3,
  output: 0.3,
  noise: 0.1,
};

/** Sums amounts by file or passage, remembering the largest contributor for the reason. */
export class Tally<Cause = string> {
  readonly #entries = new Map<number, { sum: number; most: number; cause: Cause }>();

  add(item: number, amount: number, cause: Cause): void {
    const entry = this.#entries.get(item);
    if (!entry) {
      this.#entries.set(item, { sum: amount, most: amount, cause });
      return;
    }
    entry.sum += amount;
    if (!(amount > entry.most)) return;
    entry.most = amount;
    entry.cause = cause;
  }

  readonly sum = (item: number): number => this.#entries.get(item)?.sum ?? 0;
  readonly most = (item: number): number => this.#entries.get(item)?.most ?? 0;

  entries(): [item: number, sum: number, cause: Cause][] {
    return [...this.#entries].map(([item, { sum, cause }]) => [item, sum, cause]);
  }

  /** Makes a feature's `explain` from the largest contributor. */
  explain(describe: (cause: Cause) => string): (item: number) => string | undefined {
    return (item) => {
      const entry = this.#entries.get(item);
      return entry && describe(entry.cause);
    };
  }
}

export function pathOf(index: SearchIndex, file: FileId): string {
  return index.files[file]?.path ?? "";
}

/** The greatest of the values that a file's passages have. */
export function bestInFile(values: Float32Array, { text }: SearchIndex, file: FileId): number {
  const { passageOffsets } = text;
  let best = 0;
  for (let at = passageOffsets[file] as number, end = passageOffsets[file + 1] as number; at < end; at++)
    best = Math.max(best, values[at] as number);
  return best;
}

/** How much of a name the task spells, given each term's presence: the name's pieces, and last the whole. */
export function nameCoverage(presence: readonly number[]): number {
  const pieces = presence.slice(0, -1);
  const ofPieces = pieces.reduce((sum, each) => sum + each, 0) / Math.max(1, pieces.length);
  return Math.max(presence.at(-1) ?? 0, 0.8 * ofPieces);
}

const MAX_QUOTED_LENGTH = 48;

/** The task's words, for a reason. */
export function quoted(words: readonly string[]): string {
  return words
    .map((word) => `"${word.length > MAX_QUOTED_LENGTH ? `${word.slice(0, MAX_QUOTED_LENGTH)}...` : word}"`)
    .join(", ");
}
