import type { Block, Cell, Page, TableBlock } from "./blocks.js";
import { drawChart } from "./charts.js";
import { escapeMarkup } from "./escape-html.js";
import { CHART_STYLES, PAGE_STYLES, THEME } from "./styles.js";

/** Even a fault in escaping could then run no script and load nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const MIN_LINKED_SECTIONS = 3;

function tag(name: string, text: string): string {
  return `<${name}>${escapeMarkup(text)}</${name}>`;
}

function cellContent(cell: Cell): string {
  if (typeof cell === "string") return escapeMarkup(cell);
  const text = escapeMarkup(cell.text);
  const toned = cell.tone ? `<span class="${escapeMarkup(cell.tone)}">${text}</span>` : text;
  return cell.note ? `${toned} ${tag("small", cell.note)}` : toned;
}

function table({ columns, rows, textColumns = 1 }: TableBlock): string {
  const row = (name: string, cells: readonly Cell[]): string => {
    const open = (at: number): string => (at < textColumns ? `<${name}>` : `<${name} class="figure">`);
    return `<tr>${cells.map((cell, at) => `${open(at)}${cellContent(cell)}</${name}>`).join("")}</tr>`;
  };
  const body = rows.map((cells) => row("td", cells)).join("\n");
  return `<div class="scroll"><table><thead>${row("th", columns)}</thead><tbody>\n${body}</tbody></table></div>`;
}

function isChart(block: Block | undefined): boolean {
  return block?.type === "bars" || block?.type === "lines";
}

function render(block: Block, id: string): string {
  switch (block.type) {
    case "heading":
      return block.level === 3 ? tag("h3", block.text) : `<h2 id="${id}">${escapeMarkup(block.text)}</h2>`;
    case "text":
      return tag("p", block.text);
    case "code":
      return `<pre>${tag("code", block.text)}</pre>`;
    case "list":
      return `<ul>${block.items.map((item) => tag("li", item)).join("")}</ul>`;
    case "stats": {
      const cards = block.items.map(
        ({ label, value, note }) =>
          `<div>${tag("dt", label)}<dd>${cellContent({ text: value, note })}</dd></div>`,
      );
      return `<dl class="stats">${cards.join("")}</dl>`;
    }
    case "details":
      return `<details>${tag("summary", block.title)}\n${renderAll(block.blocks, id)}</details>`;
    case "table":
      return table(block);
    case "bars":
    case "lines":
      return `<figure>${tag("figcaption", block.title)}${drawChart(block)}</figure>`;
  }
}

/** Blocks as markup. Charts that follow one another share a grid. */
export function renderAll(blocks: readonly Block[], id: string): string {
  const parts = blocks.map((block, at) => {
    const open = isChart(block) && !isChart(blocks[at - 1]) ? '<div class="charts">' : "";
    const close = isChart(block) && !isChart(blocks[at + 1]) ? "</div>" : "";
    return open + render(block, `${id}-${at}`) + close;
  });
  return parts.join("\n");
}

/** One HTML file with no script and no outside resource, light or dark as its reader prefers. */
export function renderHtml({ title, blocks }: Page): string {
  const links = blocks.flatMap((block, at) =>
    block.type === "heading" && block.level !== 3
      ? `<a href="#part-${at}">${escapeMarkup(block.text)}</a>`
      : [],
  );
  const navigation = links.length >= MIN_LINKED_SECTIONS ? `<nav>${links.join("")}</nav>` : "";
  return renderDocument(title, `${navigation}\n${renderAll(blocks, "part")}`);
}

/** The frame of every page. `markup` and `styles` are written as they are. */
export function renderDocument(title: string, markup: string, styles = ""): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${tag("title", title)}
<style>${THEME}${PAGE_STYLES}${CHART_STYLES}${styles}</style>
</head>
<body><main>
${tag("h1", title)}
${markup}
</main></body>
</html>
`;
}
