import type { FileId, SourceTree } from "@firstread/contracts";
import { analyzeTask, type CandidateTable, type Ranking, type Weights } from "@firstread/retrieval";
import { OUTRIGHT_LIFT } from "@firstread/retrieval/internal/training";
import { goldFunctions } from "../suite/gold-functions.js";
import type { SuiteTask, TaskStyle } from "../suite/task.js";

/** One list of candidates, of which some are right. */
export interface Example {
  names: string[];
  /** A row of features for each candidate, one after another. */
  values: Float32Array;
  /** How many candidates each row stands for. */
  counts: number[];
  /** The rows that are right. Empty when the answer was not among the candidates. */
  gold: number[];
  conditions: Record<string, number>;
}

/** An example whose rows say which file they are in, and what boosts added to them. */
export interface RankedExample extends Example {
  files: FileId[];
  boosts: number[];
}

/** The models that score lists of candidates. */
export type ListModel = Exclude<keyof Weights, "confidence">;

/** What one task, in one style, teaches each model. It holds numbers only. */
export interface TaskExamples {
  suite: string;
  id: string;
  style: TaskStyle;
  repo: string;
  /** How much the task counts, at most 1. */
  weight: number;
  /** Tests and companions are absent when the task has no answer for them. Every definition has its row. */
  models: Record<"direct" | "files" | "symbols", RankedExample> & Partial<Record<ListModel, RankedExample>>;
}

/** The leading rows decide the fit. The rest matter only in sum, so a sample stands in for them. */
const LEADING_ROWS = 40;
const SAMPLE_EVERY = 8;

/** The example with a sample of its later rows. */
export function thinned(example: RankedExample): RankedExample {
  const { names, values, gold, files, boosts } = example;
  const countOf = (row: number): number => {
    if (row < LEADING_ROWS || gold.includes(row)) return 1;
    return row % SAMPLE_EVERY === 0 ? SAMPLE_EVERY : 0;
  };
  const kept = files.map((_, row) => row).filter(countOf);
  const width = names.length;
  const keptValues = new Float32Array(kept.length * width);
  for (const [at, row] of kept.entries())
    keptValues.set(values.subarray(row * width, (row + 1) * width), at * width);
  return {
    ...example,
    values: keptValues,
    counts: kept.map(countOf),
    gold: gold.map((row) => kept.indexOf(row)),
    files: kept.map((row) => files[row] ?? 0),
    boosts: kept.map((row) => boosts[row] ?? 0),
  };
}

type Row = CandidateTable["rows"][number];

function exampleOf(table: CandidateTable, isGold: (row: Row) => boolean): RankedExample {
  // A boost has a fixed weight, and only some tasks have its column.
  const isBoost = (at: number): boolean => table.names[at]?.endsWith(".boost") ?? false;
  const columns = table.columns.filter((_, at) => !isBoost(at));
  const boosts = table.columns.filter((_, at) => isBoost(at) && table.names[at] !== OUTRIGHT_LIFT);
  const { rows, conditions } = table;
  const values = new Float32Array(rows.length * columns.length);
  for (const [at, column] of columns.entries())
    for (let row = 0; row < rows.length; row++) values[row * columns.length + at] = column[row] ?? 0;
  return {
    names: table.names.filter((_, at) => !isBoost(at)),
    values,
    counts: rows.map(() => 1),
    gold: rows.flatMap((row, at) => (isGold(row) ? at : [])),
    conditions,
    files: rows.map(({ file }) => file),
    boosts: rows.map((_, row) => boosts.reduce((sum, column) => sum + (column[row] ?? 0), 0)),
  };
}

/**
 * In each changed file: the functions that changed, or else the innermost other definitions that did, or else the
 * text outside them.
 */
function changedUnits(index: SourceTree, task: SuiteTask): Row[] {
  const functions = goldFunctions(index, task);
  const others = goldFunctions(index, task, () => true);
  return Object.keys(task.goldLines).flatMap((path): Row[] => {
    const file = index.fileId(path);
    if (file === undefined) return [];
    const inFile = [functions, others].map((found) => found.filter((each) => each.file === file));
    return inFile.find((found) => found.length > 0) ?? [{ file }];
  });
}

/** Fixes that change no source or schema are a sideline, and teach next to nothing when the task does not say so. */
function weightOf(task: SuiteTask, index: SourceTree): number {
  const isCode = (path: string): boolean =>
    /^(?:source|schema)$/.test(index.files[index.fileId(path) ?? -1]?.role ?? "");
  if (task.goldFiles.some(isCode)) return 1;
  return analyzeTask(task.task).subject ? 0.5 : 0.1;
}

/** Marks the real fix's files, functions, tests and companions among a ranking's candidates. */
export function examplesOf(
  task: SuiteTask & { suite: string },
  style: TaskStyle,
  index: SourceTree,
  ranking: Ranking,
): TaskExamples {
  const { tables } = ranking;
  const among = (table: CandidateTable, paths: readonly string[]): RankedExample => {
    const gold = new Set(paths.map((path) => index.fileId(path)));
    return thinned(exampleOf(table, ({ file }) => gold.has(file)));
  };
  const isKnown = (paths: readonly string[]): boolean =>
    paths.some((path) => index.fileId(path) !== undefined);
  const units = changedUnits(index, task);
  const models = {
    direct: among(tables.direct, task.goldFiles),
    files: among(tables.files, task.goldFiles),
    symbols: exampleOf(tables.symbols, (row) =>
      units.some(({ file, symbol }) => row.file === file && row.symbol === symbol),
    ),
    ...(isKnown(task.goldTests) && { tests: among(tables.tests, task.goldTests) }),
    ...(isKnown(task.goldOther) && { companions: among(tables.companions, task.goldOther) }),
  };
  return { suite: task.suite, id: task.id, style, repo: task.repo, weight: weightOf(task, index), models };
}
