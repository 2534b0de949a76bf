import type { Block, Cell } from "@firstread/report";
import type { TaskResult } from "../measure/measure-task.js";
import { SUBJECT } from "../measure/systems.js";
import { calibration, lead, overRepos, pooled } from "../metrics/estimate.js";
import type { Estimate } from "../metrics/intervals.js";
import type { MetricName } from "../metrics/table.js";
import type { RetrievalReport } from "../results/report.js";
import type { TaskStyle } from "../suite/task.js";
import { estimateCell, points } from "./figures.js";

/** A figure that the docs quote, on suites known by their file names. */
interface Headline {
  label: string;
  suites: string[];
  style?: TaskStyle;
  metric: MetricName | "calibration";
  /** The figure is a lead over this baseline. */
  over?: string;
}

const ISSUES = ["python", "multilingual"];

const HEADLINES: Headline[] = [
  { label: "python, Hit@1", suites: ["python"], metric: "hit1" },
  { label: "python, Hit@5", suites: ["python"], metric: "hit5" },
  { label: "multilingual, Hit@1", suites: ["multilingual"], metric: "hit1" },
  { label: "multilingual, Hit@5", suites: ["multilingual"], metric: "hit5" },
  {
    label: "Both issue suites, title only, Hit@5",
    suites: ISSUES,
    style: "title",
    metric: "hit5",
  },
  {
    label: "mined-ts, Recall@10 above BM25 without tests",
    suites: ["mined-ts"],
    metric: "recall10",
    over: "bm25-no-tests",
  },
  { label: "Both issue suites, Test hit@5", suites: ISSUES, metric: "testHit5" },
  { label: "python, All functions@10", suites: ["python"], metric: "functions10" },
  {
    label: "Both issue suites, protected-target misses",
    suites: ISSUES,
    metric: "protectedMisses",
  },
  {
    label: "Both issue suites, largest gap in calibration",
    suites: ISSUES,
    metric: "calibration",
  },
];

function measure({ metric, over }: Headline, results: TaskResult[]): Cell[] | undefined {
  if (metric === "calibration") {
    const bins = calibration(results, SUBJECT);
    const value = Math.max(...bins.map(({ stated, observed }) => Math.abs(stated - observed.value)));
    return bins.length === 0 ? undefined : [points(value), "-", String(results.length)];
  }
  const estimate: Estimate | undefined = over
    ? lead(results, SUBJECT, over, metric)
    : pooled(results, SUBJECT, metric);
  if (!estimate) return undefined;
  const repoMean = (system: string): number => overRepos(results, system, metric)?.value ?? 0;
  const byRepo = repoMean(SUBJECT) - (over ? repoMean(over) : 0);
  return [estimateCell(estimate), points(byRepo), String(estimate.count)];
}

function headlineRows(headline: Headline, { run, results }: RetrievalReport): Cell[][] {
  const { label, suites, style = "issue" } = headline;
  const own = results.filter((result) => result.style === style && suites.includes(result.suite));
  const found = measure(headline, own);
  if (!found) return [];
  const rows = suites.map((suite) => run.suites.find(({ name }) => name === suite)?.rows ?? Number.NaN);
  const isWhole = own.length === rows.reduce((sum, count) => sum + count, 0);
  return [[isWhole ? label : `${label} (partial)`, ...found]];
}

/** The headline figures that were measured. A run of other suites has none. */
export function headlineBlocks(report: RetrievalReport): Block[] {
  const rows = HEADLINES.flatMap((headline) => headlineRows(headline, report));
  if (rows.length === 0) return [];
  return [
    {
      type: "heading",
      text: report.run.weights.kind === "folds" ? "Headlines" : "Headlines (not cross-validated)",
    },
    { type: "table", columns: ["Measure", "Pooled", "Mean over repositories", "Count"], rows },
  ];
}
