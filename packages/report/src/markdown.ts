import type { Block, Cell, Page, TableBlock } from "./blocks.js";
import { escapeLineStart, escapeMarkdown, fenceFor, spellOutControls } from "./escape.js";

/** One line of text with no inline markup. A heading would lose the number signs at its end. */
function inline(text: string): string {
  return escapeMarkdown(spellOutControls(text.replace(/\s+/g, " ").trim()), "person").replace(/#$/, "\\#");
}

function paragraph(text: string): string {
  return escapeLineStart(inline(text));
}

function cellText(cell: Cell): string {
  return inline(typeof cell === "string" ? cell : cell.note ? `${cell.text} (${cell.note})` : cell.text);
}

/** Columns are padded, so that the table also reads well in a terminal. */
function table({ columns, rows, textColumns = 1 }: TableBlock): string {
  const lines = [columns, ...rows].map((cells) => columns.map((_, at) => cellText(cells[at] ?? "")));
  const widths = columns.map((_, at) =>
    lines.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 3),
  );
  const rule = widths.map((width, at) => (at < textColumns ? "-" : ":").padStart(width, "-"));
  const pad = (cell: string, at: number): string =>
    cell[at < textColumns ? "padEnd" : "padStart"](widths[at] ?? 0);
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => `| ${cells.map(pad).join(" | ")} |`)
    .join("\n");
}

function render(block: Block): string[] {
  switch (block.type) {
    case "heading":
      return [`${block.level === 3 ? "###" : "##"} ${inline(block.text)}`];
    case "text":
      return [paragraph(block.text)];
    case "code": {
      const fence = fenceFor(block.text, 3);
      return [`${fence}\n${spellOutControls(block.text)}\n${fence}`];
    }
    case "list":
      return [block.items.map((item) => `- ${paragraph(item)}`).join("\n")];
    case "stats": {
      const items = block.items.map(
        ({ label, value, note }) => `${label}: ${value}${note ? ` (${note})` : ""}`,
      );
      return render({ type: "list", items });
    }
    case "details":
      return [`#### ${inline(block.title)}`, ...block.blocks.flatMap(render)];
    case "table":
      return [table(block)];
    case "bars":
    case "lines":
      return [];
  }
}

/** The same page as Markdown. Charts are left out, so give their figures in a table too. */
export function renderMarkdown({ title, blocks }: Page): string {
  return `${[`# ${inline(title)}`, ...blocks.flatMap(render)].filter(Boolean).join("\n\n")}\n`;
}
