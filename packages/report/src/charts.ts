import type { Axis, BarsBlock, LinesBlock } from "./blocks.js";
import { escapeMarkup } from "./escape-html.js";
import { CHART_STYLES, THEME } from "./styles.js";

type Attributes = Record<string, string | number>;
type Scale = (value: number) => number;

const WIDTH = 520;
const ROW = 26;
const COLOURS = 6;
const MAX_LABEL = 26;
/** A generous guess at a character's width, since nothing here can measure text. */
const CHARACTER = 6.8;

function rounded(value: number): number {
  return Number.isFinite(value) ? Math.round(value * 10) / 10 : 0;
}

/** An SVG or HTML element. The attributes are escaped; the content is markup. */
export function element(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : escapeMarkup(value)}"`,
  );
  return `<${name}${written.join("")}>${content}</${name}>`;
}

function label(text: string, x: number, y: number, anchor: string, more: Attributes = {}): string {
  return element("text", { x, y, "text-anchor": anchor, ...more }, escapeMarkup(text));
}

function tooltip(text: string): string {
  return element("title", {}, escapeMarkup(text));
}

/** Keeps the end of a long label, where paths differ. */
function shortened(text: string): string {
  const characters = [...text];
  return characters.length > MAX_LABEL ? `…${characters.slice(1 - MAX_LABEL).join("")}` : text;
}

function scaleOf({ min, max }: Axis, from: number, to: number): Scale {
  return (value) => from + Math.min(1, Math.max(0, (value - min) / (max - min) || 0)) * (to - from);
}

function ticksOf({ min, max, ticks }: Axis): number[] {
  if (ticks) return ticks;
  const rough = (max - min) / 5;
  if (!(rough > 0 && Number.isFinite(rough))) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(min / step);
  const count = Math.floor(max / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

function xAxis(axis: Axis, x: Scale, top: number, bottom: number): string[] {
  return [
    ...ticksOf(axis).flatMap((tick) => [
      element("line", { class: tick === 0 ? "zero" : "grid", x1: x(tick), x2: x(tick), y1: top, y2: bottom }),
      label(String(tick), x(tick), bottom + 16, "middle", { class: "quiet" }),
    ]),
    label(axis.label, (x(axis.min) + x(axis.max)) / 2, bottom + 34, "middle", { class: "quiet" }),
  ];
}

function drawBars({ axis, bars }: BarsBlock): [height: number, parts: string[]] {
  const left = 12 + CHARACTER * Math.max(0, ...bars.map((bar) => shortened(bar.label).length));
  const x = scaleOf(axis, left, WIDTH - 52);
  const parts = bars.map(({ label: name, value, low, high, highlight }, at) => {
    const y = ROW * (at + 0.5);
    const [start, end] = [Math.min(x(0), x(value)), Math.max(x(0), x(value))];
    const fill = highlight ? "var(--s0)" : "var(--plain)";
    const whisker =
      low === undefined || high === undefined
        ? ""
        : element("path", {
            class: "interval",
            d: `M${rounded(x(low))} ${y - 4}v8m0-4H${rounded(x(high))}m0-4v8`,
          });
    const drawn = [
      tooltip(`${name}: ${value.toFixed(1)}`),
      label(shortened(name), left - 8, y + 4, "end"),
      element("rect", { x: start, y: y - 8, width: end - start, height: 16, rx: 2, fill }),
      whisker,
      label(value.toFixed(1), WIDTH - 2, y + 4, "end"),
    ];
    return element("g", {}, drawn.join(""));
  });
  return [ROW * bars.length + 40, [...xAxis(axis, x, 0, ROW * bars.length), ...parts]];
}

function drawLines(chart: LinesBlock): [height: number, parts: string[]] {
  const [left, right, top, bottom] = [52, WIDTH - 16, 10, 220];
  const [x, y] = [scaleOf(chart.x, left, right), scaleOf(chart.y, bottom, top)];
  const parts = [
    ...xAxis(chart.x, x, top, bottom),
    ...ticksOf(chart.y).flatMap((tick) => [
      element("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      label(String(tick), left - 8, y(tick) + 4, "end", { class: "quiet" }),
    ]),
    label(chart.y.label, -(top + bottom) / 2, 12, "middle", { class: "quiet", transform: "rotate(-90)" }),
  ];
  let [keyX, keyY] = [left, bottom + 56];
  chart.series.forEach(({ label: name, guide, points }, at) => {
    const stroke = guide ? "var(--plain)" : `var(--s${at % COLOURS})`;
    const pen = { stroke, fill: "none", "stroke-width": 2, "stroke-dasharray": guide ? "5 4" : "none" };
    const path = points.map((point) => `${rounded(x(point.x))},${rounded(y(point.y))}`).join(" ");
    parts.push(element("polyline", { ...pen, points: path }));
    for (const point of guide ? [] : points) {
      const [cx, cy] = [x(point.x), y(point.y)];
      if (point.low !== undefined && point.high !== undefined) {
        parts.push(element("line", { stroke, x1: cx, x2: cx, y1: y(point.low), y2: y(point.high) }));
      }
      const hint = tooltip(`${name}: ${rounded(point.x)}, ${rounded(point.y)}`);
      parts.push(element("circle", { cx, cy, r: 3.5, fill: stroke }, hint));
    }
    const width = 44 + CHARACTER * shortened(name).length;
    if (keyX + width > WIDTH) [keyX, keyY] = [left, keyY + 18];
    parts.push(element("line", { ...pen, x1: keyX, x2: keyX + 18, y1: keyY - 4, y2: keyY - 4 }));
    parts.push(label(shortened(name), keyX + 23, keyY, "start"));
    keyX += width;
  });
  return [keyY + 8, parts];
}

/** A chart as an `svg` element, with the given markup first inside it. */
export function drawChart(chart: BarsBlock | LinesBlock, head = "", more: Attributes = {}): string {
  const [height, parts] = chart.type === "bars" ? drawBars(chart) : drawLines(chart);
  const frame = { class: "chart", role: "img", "aria-label": chart.title, viewBox: `0 0 ${WIDTH} ${height}` };
  return element("svg", { ...frame, ...more }, head + parts.join(""));
}

/** A chart as an SVG file of its own, light or dark as its viewer prefers. */
export function renderSvg(chart: BarsBlock | LinesBlock): string {
  const styles = `<style>${THEME}${CHART_STYLES}.chart{background:var(--page)}</style>`;
  return `${drawChart(chart, tooltip(chart.title) + styles, { xmlns: "http://www.w3.org/2000/svg" })}\n`;
}
