import type { InspectedNode, Inspection } from "@firstread/contracts";
import { element } from "../charts.js";
import { escapeMarkup } from "../escape-html.js";

type Graph = Inspection["graph"];
interface Box {
  column: number;
  /** Of its left edge and its middle. */
  x: number;
  y: number;
}

const WIDTH = 1050;
const BOX = { width: 262, height: 24 };
const ROW = 30;
const TOP = 24;
const HEADINGS = ["Use a target", "Leading targets", "Used by a target"];
/** The columns of a monospaced font that fit a box. */
const LABEL_COLUMNS = 34;
const ARROW =
  '<defs><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" ' +
  'markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>';

function columnX(column: number): number {
  return 1 + (column * (WIDTH - 2 - BOX.width)) / 2;
}

/** Three columns. A file sits level with the targets that it is linked to, so that few edges cross. */
function layOut({ nodes, edges }: Graph): { boxes: Box[]; height: number } {
  const placed = nodes.map(({ distance }, at) => {
    const linked = edges.flatMap(({ from, to }) => (from === at ? [to] : to === at ? [from] : []));
    const level = distance === 0 ? at : linked.reduce((sum, other) => sum + other, 0) / (linked.length || 1);
    return { at, level, column: distance === 0 ? 1 : edges.some(({ to }) => to === at) ? 2 : 0 };
  });
  const columns = HEADINGS.map((_, column) =>
    placed.filter((node) => node.column === column).sort((a, b) => a.level - b.level),
  );
  const height = ROW * Math.max(...columns.map(({ length }) => length));
  const boxes = placed.map((node) => {
    const { [node.column]: peers = [] } = columns;
    return {
      column: node.column,
      x: columnX(node.column),
      y: TOP + (height * (peers.indexOf(node) + 0.5)) / peers.length,
    };
  });
  return { boxes, height: TOP + height };
}

function curve(from: Box, to: Box): string {
  if (from.column === to.column) {
    // Downward edges bow to the right and upward ones to the left, so that a cycle shows as two.
    const [x, side] = from.y < to.y ? [from.x + BOX.width, 1] : [from.x, -1];
    const bow = x + side * Math.min(90, 26 + Math.abs(to.y - from.y) / 4);
    return `M${x} ${from.y + 5 * side}C${bow} ${from.y + 5 * side} ${bow} ${to.y - 5 * side} ${x} ${to.y - 5 * side}`;
  }
  const [start, end, shift] = from.x < to.x ? [from.x + BOX.width, to.x, 0] : [from.x, to.x + BOX.width, 6];
  const middle = (start + end) / 2;
  return `M${start} ${from.y + shift}C${middle} ${from.y + shift} ${middle} ${to.y + shift} ${end} ${to.y + shift}`;
}

/** Keeps the end of the path, from a whole folder if it can. Characters beyond the alphabets take two columns. */
function labelOf({ path, rank }: InspectedNode): string {
  const lead = rank === undefined ? "" : `#${rank} `;
  let room = LABEL_COLUMNS - lead.length - 1;
  const characters = [...path];
  const cut = characters.findLastIndex((character) => {
    room -= character > "\u1100" ? 2 : 1;
    return room < 0;
  });
  if (cut <= 0) return lead + path;
  const start = Math.max(cut + 1, characters.indexOf("/", cut + 1));
  return `${lead}…${characters.slice(start).join("")}`;
}

function drawNode(node: InspectedNode, { x, y }: Box): string {
  const kind = node.rank !== undefined ? "target" : node.role === "test" ? "test" : "file";
  return element(
    "g",
    {},
    element("title", {}, escapeMarkup(`${node.path} (${node.role})`)) +
      element("rect", { class: kind, x, y: y - BOX.height / 2, ...BOX, rx: 5 }) +
      element("text", { x: x + 8, y: y + 4 }, escapeMarkup(labelOf(node))),
  );
}

/** The leading targets between the files that use them and the files that they use. */
export function drawGraph(graph: Graph): string {
  const { boxes, height } = layOut(graph);
  const headings = HEADINGS.map((heading, column) =>
    element(
      "text",
      { class: "quiet", x: columnX(column) + BOX.width / 2, y: 12, "text-anchor": "middle" },
      heading,
    ),
  );
  const edges = graph.edges.flatMap(({ from, to, fromOverlay }) => {
    const [start, end] = [boxes[from], boxes[to]];
    if (!start || !end) return [];
    const title = element(
      "title",
      {},
      escapeMarkup(`${graph.nodes[from]?.path} uses ${graph.nodes[to]?.path}`),
    );
    return element(
      "path",
      { class: fromOverlay ? "edge overlay" : "edge", d: curve(start, end), "marker-end": "url(#arrow)" },
      title,
    );
  });
  const nodes = graph.nodes.flatMap((node, at) => (boxes[at] ? drawNode(node, boxes[at]) : []));
  const frame = {
    class: "graph",
    role: "img",
    "aria-label": "Files linked to the leading targets",
    viewBox: `0 0 ${WIDTH} ${height}`,
  };
  return `<figure class="scroll">${element("svg", frame, [ARROW, ...headings, ...edges, ...nodes].join(""))}</figure>`;
}
