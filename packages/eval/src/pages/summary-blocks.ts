import type { Block, Cell } from "@firstread/report";
import { MISS_CAUSES } from "../measure/miss-cause.js";
import type { GroupSummary, Summary, SystemSummary } from "../metrics/summarize.js";
import { METRICS, type MetricName } from "../metrics/table.js";
import { ablationChart, summaryCharts } from "./charts.js";
import { differenceCell, estimateCell, interval, points } from "./figures.js";

const HEADLINE: MetricName[] = ["hit1", "hit5", "recall10", "functions10", "testHit5"];
const BRIEF: MetricName[] = ["hit1", "hit5", "recall10", "mrr"];

function heading(text: string): Block {
  return { type: "heading", level: 3, text };
}

function labels(metrics: readonly MetricName[]): string[] {
  return metrics.map((metric) => METRICS[metric].label);
}

/** Every metric that applies, a row each, with a column for each system. */
function metricTable(systems: readonly SystemSummary[]): Block {
  const row = (label: string, count: string, cell: (system: SystemSummary) => Cell): Cell[] => [
    label,
    count,
    ...systems.map(cell),
  ];
  const rows = Object.entries(systems[0]?.pooled ?? {}).map(([metric, { count }]) =>
    row(METRICS[metric as MetricName].label, String(count), ({ pooled }) =>
      estimateCell(pooled[metric as MetricName]),
    ),
  );
  rows.push(row("Median time, ms", "", ({ milliseconds }) => milliseconds.median.toFixed(0)));
  rows.push(row("95th percentile, ms", "", ({ milliseconds }) => milliseconds.p95.toFixed(0)));
  if (systems.some(({ failures }) => failures > 0))
    rows.push(row("Failures", "", ({ failures }) => String(failures)));
  return { type: "table", columns: ["Metric", "Count", ...systems.map(({ name }) => name)], rows };
}

function leadTable(systems: readonly SystemSummary[]): Block {
  return {
    type: "table",
    columns: ["Compared with", ...labels(HEADLINE)],
    rows: systems.map(({ name, subjectLead }) => [
      name,
      ...HEADLINE.map((metric) => differenceCell(subjectLead[metric], metric)),
    ]),
  };
}

function groupTable(title: string, groups: readonly GroupSummary[]): Block {
  return {
    type: "table",
    columns: [title, "Tasks", ...labels(HEADLINE)],
    rows: groups.map(({ name, tasks, pooled }) => [
      name,
      String(tasks),
      ...HEADLINE.map((metric) => estimateCell(pooled[metric])),
    ]),
  };
}

function comparisonBlocks({ systems, repos }: Summary): Block[] {
  const compared = systems.filter(({ kind }) => kind !== "ablation");
  const ablations = systems
    .filter(({ kind }) => kind === "ablation")
    .sort((a, b) => (b.subjectLead.hit1?.value ?? 0) - (a.subjectLead.hit1?.value ?? 0));
  const blocks = [heading("Pooled over tasks"), metricTable(compared)];
  if (repos.length > 1) {
    blocks.push(heading(`Mean over ${repos.length} repositories`), {
      type: "table",
      columns: ["System", ...labels(BRIEF)],
      rows: compared.map(({ name, overRepos }) => [
        name,
        ...BRIEF.map((metric) => estimateCell(overRepos[metric])),
      ]),
    });
  }
  if (compared.length > 1)
    blocks.push(heading(`Lead of ${compared[0]?.name}, paired by task`), leadTable(compared.slice(1)));
  if (ablations.length > 0)
    blocks.push(heading("What each signal adds"), ablationChart(ablations), leadTable(ablations));
  return blocks;
}

function healthBlocks({ calibration, misses }: Summary): Block[] {
  return [
    heading("Calibration"),
    {
      type: "table",
      columns: ["Confidence", "Tasks", "Mean stated", "First file right", "Gap"],
      rows: calibration.map(({ from, to, stated, observed }) => [
        `${from.toFixed(1)} to ${to.toFixed(1)}`,
        String(observed.count),
        points(stated),
        estimateCell(observed),
        points(observed.value - stated),
      ]),
    },
    heading("Retrieval health: why the first file was wrong"),
    misses.length === 0
      ? { type: "text", text: "It never was." }
      : {
          type: "table",
          columns: ["Cause", "Misses", "Found at 2 or 3", "At 4 to 10", "Not found"],
          rows: misses.map(({ cause, ranks2to3, ranks4to10, outside }) => [
            MISS_CAUSES[cause] ?? cause,
            ...[ranks2to3 + ranks4to10 + outside, ranks2to3, ranks4to10, outside].map(String),
          ]),
        },
  ];
}

/** The section of a report for one suite, or all of them, in one style. */
export function summaryBlocks(summary: Summary): Block[] {
  const { suites, style, tasks, systems, languages, repos, kinds = [] } = summary;
  const stats = HEADLINE.flatMap((metric) => {
    const found = systems[0]?.pooled[metric];
    return found ? { label: METRICS[metric].label, value: points(found.value), note: interval(found) } : [];
  });
  return [
    {
      type: "heading",
      text: `${suites.length > 1 ? "All suites" : suites[0]}, ${style === "title" ? "title only" : "whole task"}`,
    },
    { type: "stats", items: [{ label: "Tasks", value: String(tasks) }, ...stats] },
    ...summaryCharts(summary),
    ...comparisonBlocks(summary),
    ...healthBlocks(summary),
    { type: "details", title: "By language", blocks: [groupTable("Language", languages)] },
    { type: "details", title: "By repository", blocks: [groupTable("Repository", repos)] },
    { type: "details", title: "By kind of file", blocks: [groupTable("Kind", kinds)] },
  ];
}
