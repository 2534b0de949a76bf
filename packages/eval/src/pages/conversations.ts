import type { Block, Page } from "@firstread/report";
import { type ConversationFigures, type CurvePoint, isFollowed } from "../conversations/figures.js";
import type { Remark, Turn } from "../conversations/replay.js";
import type { Estimate } from "../metrics/intervals.js";
import { estimateCell } from "./figures.js";

/** A finished run of `firstread-bench conversations`. */
export interface ConversationReport {
  schemaVersion: 1;
  conversations: number;
  groups: ({ name: string } & ConversationFigures)[];
  curve: CurvePoint[];
  timeline?: Turn[];
}

const SHOWN_PROMPT = 300;
const SHOWN_FILES = 8;

const clipped = (text: string): string =>
  text.length > SHOWN_PROMPT ? `${text.slice(0, SHOWN_PROMPT)}…` : text;

function figuresTable(groups: ConversationReport["groups"]): Block {
  return {
    type: "table",
    columns: [
      "",
      "Prompts",
      "Names files",
      "First used",
      "Edit named",
      "With searches",
      "Search used",
      "Prompt chars",
      "Tool chars",
    ],
    rows: groups.map((each) => [
      each.name,
      String(each.prompts),
      ...[each.speaks, each.firstUsed, each.editsNamed, each.editsNamedInTurn, each.searchUsed].map(
        estimateCell,
      ),
      each.promptCharacters.toFixed(0),
      each.toolCharacters.toFixed(0),
    ]),
  };
}

function curveChart(curve: readonly CurvePoint[]): Block[] {
  const percent = (estimate: Estimate): number => 100 * estimate.value;
  const seriesOf = (label: string, figure: "firstUsed" | "editsNamed") => ({
    label,
    points: curve.flatMap(({ speaks, [figure]: value }) =>
      speaks && value ? { x: percent(speaks), y: percent(value) } : [],
    ),
  });
  if (curve.length === 0) return [];
  return [
    {
      type: "lines",
      title: "Speaking more, and being right",
      x: { label: "Prompts at which files are named, %", min: 0, max: 100 },
      y: { label: "%", min: 0, max: 100 },
      series: [seriesOf("First used", "firstUsed"), seriesOf("Edit named", "editsNamed")],
    },
  ];
}

function remarkBlocks(turn: Turn, remark: Remark): Block[] {
  const moment = remark.tool ? `After ${clipped(remark.tool)}` : "At the prompt";
  const fate =
    remark.files.length === 0
      ? ""
      : isFollowed(turn, remark)
        ? " (its first file was then used)"
        : " (its first file was not used)";
  return [
    { type: "text", text: `${moment}, Firstread would have said${fate}:` },
    { type: "code", text: remark.text },
  ];
}

function turnBlocks(turn: Turn, position: number): Block[] {
  const remarks = [turn.atPrompt ?? [], turn.afterTools].flat();
  const used = Object.keys(turn.uses);
  const more = used.length > SHOWN_FILES ? `, and ${used.length - SHOWN_FILES} more` : "";
  return [
    { type: "heading", level: 3, text: `${position + 1}. ${clipped(turn.prompt)}` },
    ...(remarks.length > 0
      ? remarks.flatMap((remark) => remarkBlocks(turn, remark))
      : [{ type: "text", text: "Silence." } as const]),
    ...(used.length > 0
      ? [{ type: "text", text: `The agent used ${used.slice(0, SHOWN_FILES).join(", ")}${more}.` } as const]
      : []),
  ];
}

/** The report as a page. */
export function conversationsPage({ conversations, groups, curve, timeline = [] }: ConversationReport): Page {
  return {
    title: `What the hooks would have said in ${conversations} ${conversations === 1 ? "conversation" : "conversations"}`,
    blocks: [
      figuresTable(groups),
      {
        type: "list",
        items: [
          "First used: of the prompts at which files are named, those whose turn reads or edits the first. Turns that start a subagent are left out.",
          "Edit named: of the turns that edit an existing file which no earlier turn has seen, those with one among the first three named. With searches: also counting what is said before the agent opens it.",
          "Search used: of the remarks after a search, those whose first file is used later in the turn.",
          "Characters are means for a turn, without corrections of stale reads.",
        ],
      },
      ...curveChart(curve),
      ...[...new Set(timeline.map(({ conversation }) => conversation))].flatMap((id): Block[] => [
        { type: "heading", text: id },
        ...timeline.filter(({ conversation }) => conversation === id).flatMap(turnBlocks),
      ]),
    ],
  };
}
