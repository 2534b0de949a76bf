import type { Block, Cell, Page } from "@firstread/report";
import { meanEstimate, percentile } from "../metrics/intervals.js";
import { CASES } from "../speed/cases.js";
import type { ColdHit } from "../speed/cold-hits.js";
import type { Sizes, SoakResult } from "../speed/footprint.js";
import type { CaseResult } from "../speed/measure-times.js";
import { SCAN_ARGUMENTS } from "../speed/rig.js";
import { interval, points } from "./figures.js";

/** A finished run of `firstread-bench speed`. */
export interface SpeedReport {
  machine: { processor: string; cores: number; system: string; node: string; load: number };
  subject: { repo: string; commit: string; scale: number; tasks: number };
  /** Just after the first complete index. */
  sizes: Sizes;
  cases: CaseResult[];
  /** With the cache's size at its end. */
  soak?: SoakResult & { cacheBytes: number };
  coldHits?: ColdHit[];
}

const megabytes = (bytes: number | undefined): string =>
  bytes === undefined ? "-" : (bytes / 1e6).toFixed(1);
const whole = (milliseconds: number): string => Math.round(milliseconds).toLocaleString("en");

function caseRow({ name, times, scans, median, p95, ratio, cpu, peakBytes }: CaseResult): Cell[] {
  const figures = [median, p95, percentile(scans, 0.5)].map(whole);
  return [
    CASES[name].label,
    String(times.length),
    ...figures,
    ratio.toFixed(2),
    cpu === undefined ? "-" : whole(cpu),
    megabytes(peakBytes),
  ];
}

function timeBlocks(cases: readonly CaseResult[]): Block[] {
  if (cases.length === 0) return [];
  const scan = `rg ${SCAN_ARGUMENTS.slice(0, -1).join(" ")} '${SCAN_ARGUMENTS.at(-1)}'`;
  return [
    {
      type: "text",
      text: `Wall-clock milliseconds. A scan is one run of ${scan} just before; the ratio is that of the medians.`,
    },
    {
      type: "table",
      columns: ["Case", "Runs", "Median", "p95", "Scan", "Ratio", "CPU", "Peak MB"],
      rows: cases.map(caseRow),
    },
  ];
}

function soakLine({
  queries,
  edits,
  residentBytes,
  peakBytes,
  idle,
  cacheBytes,
}: NonNullable<SpeedReport["soak"]>): string {
  const course = residentBytes.map(megabytes).join(", ") || "unknown";
  return (
    `One server, ${queries} queries and ${edits} edits: peak ${megabytes(peakBytes)} MB. Mean resident MB ` +
    `in each part of the run: ${course}. Then idle for ${idle.seconds} s: ${idle.cpuMilliseconds ?? "-"} ms of CPU, ` +
    `${megabytes(idle.residentBytes)} MB. The cache was then ${megabytes(cacheBytes)} MB.`
  );
}

function hitsLine(hits: readonly ColdHit[]): string {
  const share = (side: "cold" | "complete"): string =>
    points(hits.filter((hit) => hit[side]).length / hits.length);
  const change = meanEstimate(
    hits.map(({ cold, complete }) => Number(cold) - Number(complete)),
    -1,
  );
  const partial = hits.filter(({ isPartial }) => isPartial).length;
  return (
    `Hit@5 on ${hits.length} tasks: ${share("cold")} for the first cold answer (${partial} were partial), ` +
    `${share("complete")} for the complete index. Difference ${points(change.value)} (95%: ${interval(change)}).`
  );
}

/** The report as a page. */
export function speedPage({ machine, subject, sizes, cases, soak, coldHits }: SpeedReport): Page {
  const enlarged = subject.scale > 1 ? `, enlarged up to ${subject.scale} times` : "";
  return {
    title: `Speed on ${subject.repo} at ${subject.commit.slice(0, 10)}${enlarged}`,
    blocks: [
      ...timeBlocks(cases),
      {
        type: "list",
        items: [
          `Indexed: ${sizes.files} files, ${megabytes(sizes.textBytes)} MB of text. Cache: ${megabytes(sizes.cacheBytes)} MB.`,
          ...(soak ? [soakLine(soak)] : []),
          ...(coldHits?.length ? [hitsLine(coldHits)] : []),
          `Machine: ${machine.cores} cores of ${machine.processor}, ${machine.system}, Node ${machine.node}. Load average over the last five minutes: ${machine.load.toFixed(1)}.`,
        ],
      },
    ],
  };
}
