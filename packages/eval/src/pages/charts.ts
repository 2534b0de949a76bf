import type { Axis, Block } from "@firstread/report";
import type { Estimate } from "../metrics/intervals.js";
import type { Summary, SystemSummary } from "../metrics/summarize.js";

function percentAxis(label: string): Axis {
  return { label, min: 0, max: 100 };
}

function inPoints({ value, low, high }: Estimate): { value: number; low: number; high: number } {
  return { value: value * 100, low: low * 100, high: high * 100 };
}

/** The charts of one summary: systems, depth, languages and calibration. */
export function summaryCharts({ systems, languages, calibration }: Summary): Block[] {
  const compared = systems.filter(({ kind }) => kind !== "ablation");
  const depths = compared[0]?.hitCurve.map((_, at) => at + 1) ?? [];
  const charts: Block[] = [
    {
      type: "lines",
      title: "A changed file among the first k",
      x: { label: "k", min: 1, max: depths.length, ticks: depths },
      y: percentAxis("Hit@k, %"),
      series: compared.map(({ name, hitCurve }) => ({
        label: name,
        points: hitCurve.map((share, at) => ({ x: at + 1, y: share * 100 })),
      })),
    },
    {
      type: "lines",
      title: "Confidence against accuracy",
      x: percentAxis("Stated confidence, %"),
      y: percentAxis("First file right, %"),
      series: [
        {
          label: compared[0]?.name ?? "",
          points: calibration.map(({ stated, observed }) => {
            const { value, low, high } = inPoints(observed);
            return { x: stated * 100, y: value, low, high };
          }),
        },
        { label: "perfectly calibrated", guide: true, points: [0, 100].map((x) => ({ x, y: x })) },
      ],
    },
    {
      type: "bars",
      title: "First file right, by system",
      axis: percentAxis("Hit@1, %"),
      bars: compared.flatMap(({ name, kind, pooled: { hit1 } }) =>
        hit1 ? { label: name, highlight: kind === "subject", ...inPoints(hit1) } : [],
      ),
    },
  ];
  const bars = languages.flatMap(({ name, tasks, pooled: { hit1 } }) =>
    hit1 ? { label: `${name} (${tasks})`, highlight: true, ...inPoints(hit1) } : [],
  );
  if (bars.length > 1) {
    charts.push({
      type: "bars",
      title: "First file right, by language",
      axis: percentAxis("Hit@1, %"),
      bars,
    });
  }
  return charts;
}

/** What each signal adds to Hit@1. */
export function ablationChart(ablations: readonly SystemSummary[]): Block {
  const bars = ablations.flatMap(({ name, subjectLead: { hit1 } }) =>
    hit1 ? { label: name, highlight: hit1.low > 0, ...inPoints(hit1) } : [],
  );
  const [min, max] = [
    Math.min(0, ...bars.map(({ low }) => low)),
    Math.max(1, ...bars.map(({ high }) => high)),
  ];
  return { type: "bars", title: "Hit@1 lost without each signal", axis: { label: "Points", min, max }, bars };
}
