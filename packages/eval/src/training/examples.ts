import type { FileId, SourceTree } from "@firstread/contracts";
import { analyzeTask, type CandidateTable, type Ranking, type Weights } from "@firstread/retrieval";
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

/** What one task, in one style, teaches each model. It holds numbers only. */
export interface TaskExamples {
  suite: string;
  id: string;
  style: TaskStyle;
  repo: string;
  /** How much the task counts, at most 1. */
  weight: number;
  /** A model is absent when the task has no answer for it. */
  models: Partial<Record<keyof Weights, Example>>;
}

/** The leading rows decide the fit. The rest matter only in sum, so a sample stands in for them. */
const LEADING_ROWS = 30;
const SAMPLE_EVERY = 8;

function exampleOf(table: CandidateTable, isGold: (row: CandidateTable["rows"][number]) => boolean): Example {
  // A boost has a fixed weight, and only some tasks have its column.
  const isFitted = table.names.map((name) => !name.endsWith(".boost"));
  const names = table.names.filter((_, at) => isFitted[at]);
  const columns = table.columns.filter((_, at) => isFitted[at]);
  const { conditions } = table;
  const kept = table.rows.flatMap((candidate, row) => {
    const gold = isGold(candidate);
    if (gold || row < LEADING_ROWS) return { row, gold, count: 1 };
    return row % SAMPLE_EVERY === 0 ? { row, gold, count: SAMPLE_EVERY } : [];
  });
  return {
    names,
    values: Float32Array.from(kept.flatMap(({ row }) => columns.map((column) => column[row] ?? 0))),
    counts: kept.map(({ count }) => count),
    gold: kept.flatMap(({ gold }, at) => (gold ? at : [])),
    conditions,
  };
}

/** Logistic regression is a softmax over two rows: the features, for "right", and zeros, for "wrong". */
function confidenceExample({ names, columns }: CandidateTable, isRight: boolean): Example {
  const values = new Float32Array(2 * names.length);
  values.set(columns.map((column) => column[0] ?? 0));
  return { names, values, counts: [1, 1], gold: [isRight ? 0 : 1], conditions: {} };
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
  const { tables, targets } = ranking;
  const filesOf = (paths: readonly string[]): Set<FileId> =>
    new Set(paths.flatMap((path) => index.fileId(path) ?? []));
  const [files, tests, companions] = [
    filesOf(task.goldFiles),
    filesOf(task.goldTests),
    filesOf(task.goldOther),
  ];
  const functions = goldFunctions(index, task);
  const among = (table: CandidateTable, gold: Set<FileId>): Example =>
    exampleOf(table, ({ file }) => gold.has(file));
  const models = {
    direct: among(tables.direct, files),
    files: among(tables.files, files),
    ...(functions.length > 0 && {
      symbols: exampleOf(tables.symbols, (row) =>
        functions.some(({ file, symbol }) => row.file === file && row.symbol === symbol),
      ),
    }),
    ...(tests.size > 0 && { tests: among(tables.tests, tests) }),
    ...(companions.size > 0 && { companions: among(tables.companions, companions) }),
    ...(targets[0] && { confidence: confidenceExample(tables.confidence, files.has(targets[0].file)) }),
  };
  return { suite: task.suite, id: task.id, style, repo: task.repo, weight: weightOf(task, index), models };
}
