import type { Block, Page } from "@firstread/report";
import { SUBJECT } from "../measure/systems.js";
import type { RetrievalReport, RunDescription } from "../results/report.js";
import { summaryBlocks } from "./summary-blocks.js";

const MAX_LISTED_MISSES = 50;

const WEIGHTS: Record<RunDescription["weights"]["kind"], string> = {
  shipped: "The shipped weights. On repositories that they were trained on, the figures are optimistic",
  file: "Weights from a file. On repositories that they were trained on, the figures are optimistic",
  folds: "Cross-validated: each task is scored with the weights of its repository's fold",
};

const COMMAND_NOTE =
  "Outside commands ran in a new checkout for each task, so their times include indexing. No ref, reflog or remote there leads to a later commit, but the objects are shared with the full clone, so a tool that enumerates objects could find one.";

function describeRun({ run, results, problems }: RetrievalReport): string[] {
  const { repos, sample, shard } = run.selection;
  const measured = (suite: string): number =>
    new Set(results.flatMap((each) => (each.suite === suite ? each.id : []))).size;
  return [
    ...run.suites.map(({ name, rows, digest }) => {
      const bad = problems.filter(({ suite }) => suite === name).length;
      return `${name}: ${measured(name)} of ${rows} rows measured, ${bad} could not be run (digest ${digest}).`;
    }),
    ...(repos ? [`Only ${repos.join(", ")}.`] : []),
    ...(sample ? [`A random sample of up to ${sample.size} tasks, with seed ${sample.seed}.`] : []),
    ...(shard ? [`Shard ${shard.index} of ${shard.count}.`] : []),
    `${WEIGHTS[run.weights.kind]} (digest ${run.weights.digest}).`,
    "Figures are percentages with 95% intervals. Only a system's first ten files count, and a failure counts as a miss.",
    `Times for ${SUBJECT} and BM25 are of one answer on an open index, without start-up or indexing.`,
    ...(run.systems.some(({ kind }) => kind === "command") ? [COMMAND_NOTE] : []),
  ];
}

function problemBlocks({ problems }: RetrievalReport): Block[] {
  if (problems.length === 0) return [];
  const rows = problems.map(({ suite, line, id = "", code, message }) => [
    suite,
    String(line),
    id,
    code,
    message,
  ]);
  return [
    { type: "heading", text: `Rows that could not be run: ${problems.length}` },
    { type: "table", columns: ["Suite", "Line", "Id", "Code", "Problem"], textColumns: 5, rows },
  ];
}

function protectedMissBlocks({ results }: RetrievalReport): Block[] {
  const rows = results.flatMap(({ id, style, goldFiles, protectedFiles, outcomes }) =>
    protectedFiles
      .filter((path) => outcomes[SUBJECT]?.files[goldFiles.indexOf(path)] === 0)
      .map((path) => [id, style, path]),
  );
  if (rows.length === 0) return [];
  const listed = rows.slice(0, MAX_LISTED_MISSES);
  const table: Block = { type: "table", columns: ["Task", "Style", "File"], textColumns: 3, rows: listed };
  return [
    { type: "heading", text: `Protected-target misses: ${rows.length}` },
    { type: "text", text: "The task names each of these changed files, or something that only it defines." },
    rows.length > listed.length
      ? { type: "details", title: `The first ${listed.length}`, blocks: [table] }
      : table,
  ];
}

/** A report as a page, for Markdown or HTML. */
export function reportPage(report: RetrievalReport): Page {
  return {
    title: "Retrieval benchmark",
    blocks: [
      { type: "list", items: describeRun(report) },
      ...problemBlocks(report),
      ...report.summaries.flatMap(summaryBlocks),
      ...protectedMissBlocks(report),
    ],
  };
}
