import type { Inspection } from "@firstread/contracts";
import type { Block } from "../blocks.js";
import { escapeMarkup } from "../escape-html.js";
import { renderAll, renderDocument } from "../html.js";
import { drawGraph } from "./graph.js";
import { drawLegend, drawRanking, percent, scaleFor, scoreTable } from "./ranking.js";
import {
  guidanceBlocks,
  noticeBlocks,
  relatedBlocks,
  shapingBlocks,
  skippedBlocks,
  timingBlocks,
} from "./sections.js";
import { INSPECTOR_STYLES } from "./styles.js";

const GRAPH_KEY =
  "An arrow runs from a file to one that it uses. Targets are blue and tests green; a dashed edge comes from an overlay.";

function note(text: string): string {
  return `<p class="note">${escapeMarkup(text)}</p>`;
}

function draw(blocks: Block[]): string {
  return renderAll(blocks, "part");
}

function figures({ plan, candidates, indexedFiles, pack, timings }: Inspection): Block {
  const count = (value: number): string => Math.round(value).toLocaleString("en-US");
  const planTime = timings.reduce(
    (sum, { step, milliseconds }) => sum + (step === "pack" ? 0 : milliseconds),
    0,
  );
  const warnings = plan.diagnostics.filter(({ severity }) => severity !== "info").length;
  const items = [
    { label: "Confidence", value: percent(plan.confidence), note: "that the first file is right" },
    { label: "Candidates", value: count(candidates), note: `of ${count(indexedFiles)} indexed files` },
    { label: "Pack", value: count(pack.tokens), note: `of ${count(pack.maxTokens)} tokens` },
    { label: "Plan time", value: `${count(planTime)} ms`, note: "with the index check" },
    { label: "Warnings", value: count(warnings), note: "listed under Notices" },
  ];
  return { type: "stats", items };
}

/** The inspector's page: one HTML file with no script and no outside resource. Every string stays text. */
export function renderInspection(inspection: Inspection): string {
  const { repository, title, plan, nearMisses, graph } = inspection;
  const targets = plan.targetFiles.map((target, at) => ({ ...target, rank: at + 1 }));
  const misses = nearMisses.map((miss, at) => ({ ...miss, rank: targets.length + at + 1 }));
  const scale = scaleFor([...targets, ...misses]);
  const ranked = (rows: typeof targets, nothing: string): string =>
    rows.length === 0
      ? note(nothing)
      : drawLegend(scale) +
        drawRanking(rows, scale) +
        draw([{ type: "details", title: "Scores by signal", blocks: [scoreTable(rows, scale)] }]);
  const sections: [heading: string, markup: string][] = [
    ["Ranking", ranked(targets, "No file matches the task.")],
    [
      "Graph",
      graph.edges.length > 0
        ? drawGraph(graph) + note(GRAPH_KEY)
        : note("No file is linked to a leading target."),
    ],
    ["Near misses", ranked(misses, "There were no other candidates.")],
    ["Other files", draw(relatedBlocks(inspection))],
    ["Rules and cards", draw(guidanceBlocks(inspection))],
    ["Shaping", draw(shapingBlocks(inspection))],
    ["Skipped files", draw(skippedBlocks(inspection))],
    ["Timings", draw(timingBlocks(inspection))],
    ["Notices", draw(noticeBlocks(inspection))],
  ];
  const anchor = (heading: string): string => heading.toLowerCase().replaceAll(" ", "-");
  const parts = [
    note(`${repository} · ${plan.taskType.replace("_", " ")} · task ${plan.taskId}`),
    `<nav>${sections.map(([heading]) => `<a href="#${anchor(heading)}">${heading}</a>`).join("")}</nav>`,
    draw([figures(inspection)]),
    ...sections.map(
      ([heading, markup]) => `<section id="${anchor(heading)}"><h2>${heading}</h2>\n${markup}</section>`,
    ),
  ];
  return renderDocument(title ?? `Firstread plan for ${repository}`, parts.join("\n"), INSPECTOR_STYLES);
}
