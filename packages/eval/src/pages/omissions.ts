import type { Page } from "@firstread/report";
import type { OmissionFigures, OmissionsReport } from "../runs/omissions.js";
import { estimateCell, points } from "./figures.js";

const MEASURES: [keyof OmissionFigures, label: string, column?: string][] = [
  ["flagged", "Incomplete commits that get a finding", "Flagged"],
  ["named", "The left-out file is among the first three named", "Named"],
  ["namedByHistory", "The same by history alone (baseline)"],
  ["alarms", "Whole commits that get a finding", "Alarms"],
  ["alarmsByHistory", "The same by history alone (baseline)"],
  ["certainAlarms", "Whole commits that get a certain finding", "Certain alarms"],
];

/** The figures for all commits, and for each repository. */
export function omissionsPage({ figures, byRepo, results, problems }: OmissionsReport): Page {
  const columns = MEASURES.filter(([, , column]) => column);
  return {
    title: "Finding what a change left out",
    blocks: [
      {
        type: "text",
        text: `${results.length} commits, each whole and with one file left out. ${problems.length} could not be measured.`,
      },
      {
        type: "table",
        columns: ["Measure", "% (95% interval)"],
        rows: MEASURES.map(([name, label]) => [label, estimateCell(figures?.[name])]),
      },
      {
        type: "table",
        columns: ["Repository", "Commits", ...columns.map(([, , column]) => `${column}`)],
        rows: Object.entries(byRepo).map(([repo, own]) => [
          repo,
          `${own.flagged.count}`,
          ...columns.map(([name]) => points(own[name].value)),
        ]),
      },
    ],
  };
}
