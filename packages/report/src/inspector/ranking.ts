import type { TargetFile } from "@firstread/contracts";
import type { TableBlock } from "../blocks.js";
import { element } from "../charts.js";
import { escapeMarkup } from "../escape-html.js";

/** A scored file, with its place and perhaps why it is not a target. */
type RankedRow = TargetFile & { rank: number; verdict?: string };

/** The colours and the scale that all the bars of a page share. */
interface BarScale {
  /** Weightiest first. */
  signals: string[];
  /** The largest sum of the signals in a file's favour. */
  favour: number;
}

const COLOURS = 10;
const SHOWN_SYMBOLS = 3;
/** About how much of a bar one character of a label takes, in percent. */
const CHARACTER_PERCENT = 1.7;

function sumOf({ scores = {} }: RankedRow, sign?: number): number {
  return Object.values(scores).reduce((sum, score) => sum + (!sign || score * sign > 0 ? score : 0), 0);
}

function scoreOf({ scores = {} }: RankedRow, signal: string): number {
  return Object.hasOwn(scores, signal) ? (scores[signal] ?? 0) : 0;
}

/** Fits one scale to all the rows. */
export function scaleFor(rows: readonly RankedRow[]): BarScale {
  const weight = (signal: string): number =>
    rows.reduce((sum, row) => sum + Math.abs(scoreOf(row, signal)) / row.rank, 0);
  const signals = [...new Set(rows.flatMap(({ scores = {} }) => Object.keys(scores)))];
  return {
    signals: signals.sort((a, b) => weight(b) - weight(a)),
    favour: Math.max(Number.MIN_VALUE, ...rows.map((row) => sumOf(row, 1))),
  };
}

function colourOf(at: number): string {
  return at < COLOURS ? `var(--s${at})` : "var(--ink)";
}

/** A probability for people. */
export function percent(probability: number): string {
  return probability < 0.001 ? "<0.1%" : `${(100 * probability).toFixed(1)}%`;
}

function bar(row: RankedRow, { signals, favour }: BarScale, against: number): string {
  const side = (sign: number, longest: number, name: string): string => {
    const parts = signals.flatMap((signal, at) => {
      const score = scoreOf(row, signal);
      if (score * sign <= 0) return [];
      const share = Math.round((100 * score) / sumOf(row, sign));
      const title = `${signal}: ${score.toFixed(2)}, ${share}% of the evidence ${name}`;
      const fits = (100 * Math.abs(score)) / (against + favour) > CHARACTER_PERCENT * (signal.length + 1);
      const style = `width:${((100 * Math.abs(score)) / longest).toFixed(2)}%;background:${colourOf(at)}`;
      return element("i", { style, title }, fits ? escapeMarkup(signal) : "");
    });
    const style = `width:${((100 * longest) / (against + favour)).toFixed(2)}%`;
    return element("div", { class: name, style }, parts.join(""));
  };
  return `<div class="bar">${side(-1, against, "against")}${side(1, favour, "for")}</div>`;
}

function fileCell({ path, reasons, symbols, verdict }: RankedRow): string {
  const cut = path.lastIndexOf("/") + 1;
  const notes = [
    [verdict ?? [], reasons.map(({ text }) => text)].flat().join(" · "),
    symbols
      .slice(0, SHOWN_SYMBOLS)
      .map(({ name, startLine, endLine }) => `${name} ${[...new Set([startLine, endLine])].join("–")}`)
      .join(", "),
  ];
  const name = `<code><span>${escapeMarkup(path.slice(0, cut))}</span><b>${escapeMarkup(path.slice(cut))}</b></code>`;
  return name + notes.map((note) => (note ? `<small>${escapeMarkup(note)}</small>` : "")).join("");
}

/** Which colour is which signal. */
export function drawLegend({ signals }: BarScale): string {
  const names = [
    ...signals.slice(0, COLOURS),
    ...(signals.length > COLOURS ? [signals.slice(COLOURS).join(", ")] : []),
  ];
  const keys = names.map(
    (name, at) => `<span><i style="background:${colourOf(at)}"></i>${escapeMarkup(name)}</span>`,
  );
  return `<div class="legend">${keys.join("")}</div>`;
}

/** Files with a bar of what each signal added or took away. */
export function drawRanking(rows: readonly RankedRow[], scale: BarScale): string {
  const figure = (text: string): string => `<td class="figure">${escapeMarkup(text)}</td>`;
  const against = Math.max(0, ...rows.map((row) => -sumOf(row, -1)));
  const body = rows.map(
    (row) =>
      `<tr>${figure(`${row.rank}`)}<td>${fileCell(row)}</td>${figure(percent(row.confidence))}` +
      `<td>${bar(row, scale, against)}</td>${figure(sumOf(row).toFixed(2))}</tr>`,
  );
  const head =
    '<th class="figure">#</th><th>File</th><th class="figure">Chance</th>' +
    '<th>Signals, against and for</th><th class="figure">Score</th>';
  return `<div class="scroll"><table class="ranking"><thead><tr>${head}</tr></thead><tbody>\n${body.join("\n")}</tbody></table></div>`;
}

/** The bars as figures, for a reader who cannot point or tell the colours apart. */
export function scoreTable(rows: readonly RankedRow[], { signals }: BarScale): TableBlock {
  return {
    type: "table",
    columns: ["Signal", ...rows.map(({ rank }) => `#${rank}`)],
    rows: signals.map((signal) => [
      signal,
      ...rows.map((row) => (scoreOf(row, signal) ? scoreOf(row, signal).toFixed(2) : "")),
    ]),
  };
}
