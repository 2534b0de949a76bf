import type { Block, Page } from "@firstread/report";
import type { ReplayOptions, RunResult } from "../replay/replay-run.js";
import type { RequestTimes } from "../replay/speed.js";
import type { PolicySummary } from "../replay/summarize.js";

/** What `replay` writes as JSON. It holds ids and counts, and no source. */
export interface ReplayReport extends Pick<ReplayOptions, "prices" | "outsideEdits"> {
  schemaVersion: 1;
  /** Rows of the list that are not OpenHands runs. */
  otherAgents: number;
  failures: { id: string; code: string; message: string }[];
  policies: PolicySummary[];
  runs: RunResult[];
}

const count = (value: number): string => Math.round(value).toLocaleString("en-US");

const ROWS: [label: string, cell: (policy: PolicySummary) => string][] = [
  ["Runs with stale code", (policy) => count(policy.staleRuns)],
  ["Requests with stale code", (policy) => count(policy.staleRequests)],
  ["Requests with a stale view", (policy) => count(policy.staleViewRequests)],
  ["Requests with a stale edit snippet", (policy) => count(policy.staleSnippetRequests)],
  ["Displayed lines that were outdated", (policy) => count(policy.outdatedLines)],
  ["Of those, left with no correction", (policy) => count(policy.uncorrectedLines)],
  ["Requests that changed what was sent before", (policy) => count(policy.rewrittenRequests)],
  ["Blocks of code inserted", (policy) => count(policy.insertedBlocks)],
  ["Of those, different from the file", (policy) => count(policy.wrongBlocks)],
  ["Bytes inserted", (policy) => count(policy.insertedBytes)],
  ["Bytes with whole files instead", (policy) => count(policy.wholeFileBytes)],
  [
    "Edits whose target was out of sight",
    (policy) => `${count(policy.blindEdits)} of ${count(policy.edits)}`,
  ],
  ["Billed input tokens", (policy) => count(policy.bill)],
  ["Bill against untouched", (policy) => policy.billRatio.total.toFixed(3)],
  ["The same, median run", (policy) => policy.billRatio.median.toFixed(3)],
  ["The same, 90th percentile", (policy) => policy.billRatio.p90.toFixed(3)],
];

/** The report of a replay. */
export function replayPage({
  prices,
  outsideEdits,
  otherAgents,
  failures,
  policies,
  runs,
}: ReplayReport): Page {
  const total = (of: (run: RunResult) => number) => count(runs.reduce((sum, run) => sum + of(run), 0));
  const facts = [
    `${count(runs.length)} runs replayed to the end, with ${total((run) => run.requests)} requests.`,
    `${total((run) => run.mismatchedDisplays)} of ${total((run) => run.displays)} views and snippets differed from the rebuilt files when printed.`,
    outsideEdits
      ? `${total((run) => run.outsideEdits)} outside edits (seed ${outsideEdits.seed}, rate ${outsideEdits.rate}).`
      : "No outside edits.",
    `Tokens are o200k. A cache read costs ${prices.read}, a cache write ${prices.write}, and an uncached token 1.`,
    ...(otherAgents > 0 ? [`${count(otherAgents)} runs of other agents were left out.`] : []),
  ];
  const table: Block = {
    type: "table",
    columns: ["Measure", ...policies.map(({ name }) => name)],
    textColumns: 1,
    rows: ROWS.map(([label, cell]) => [label, ...policies.map(cell)]),
  };
  const failed: Block[] = [
    { type: "heading", text: `Not replayed: ${failures.length}` },
    { type: "list", items: failures.map(({ id, message }) => `${id}: ${message}`) },
  ];
  return {
    title: "Freshness replay",
    blocks: [
      { type: "list", items: facts },
      ...(runs.length > 0 ? [table] : []),
      ...(failures.length > 0 ? failed : []),
    ],
  };
}

/** The report of `replay --speed`. */
export function requestTimesPage(times: RequestTimes[]): Page {
  const rows = times.map(({ name, reads, requests, medianMs, p90Ms, medianCpuMs }) => [
    name,
    count(reads),
    count(requests),
    ...[medianMs, p90Ms, medianCpuMs].map((time) => time.toFixed(1)),
  ]);
  const columns = ["Policy", "Tracked reads", "Requests", "Median ms", "90th percentile ms", "Median CPU ms"];
  return { title: "Time added to a request", blocks: [{ type: "table", columns, textColumns: 1, rows }] };
}
