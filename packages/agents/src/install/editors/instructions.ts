import { type Editor, Uneditable } from "./editor.js";
import { appendBlock, lineEndOf, linesOf, type Range, removeBlock, splice } from "./lines.js";

const BEGIN = "<!-- firstread:begin -->";
const END = "<!-- firstread:end -->";

/** Our marked blocks. Markers that a closed code fence quotes do not count. */
function findBlocks(text: string): Range[] {
  const markers: (Range & { text: string })[] = [];
  let fence: { mark: string; markersBefore: number } | undefined;
  for (const line of linesOf(text)) {
    const [, mark, info] = line.text.match(/^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)/) ?? [];
    if (mark && !fence) fence = { mark, markersBefore: markers.length };
    else if (fence && mark?.startsWith(fence.mark) && !info?.trim()) {
      markers.length = fence.markersBefore;
      fence = undefined;
    } else if ([BEGIN, END].includes(line.text.trim())) markers.push(line);
  }
  const blocks: Range[] = [];
  for (let at = 0; at < markers.length; at += 2) {
    const [begin, end] = [markers[at], markers[at + 1]];
    if (begin?.text.trim() !== BEGIN || end?.text.trim() !== END) {
      throw new Uneditable(`has ${BEGIN} and ${END} lines that do not pair up`);
    }
    blocks.push({ start: begin.start, end: end.end });
  }
  return blocks;
}

/** Whether an instruction file says anything besides our lines. */
export function hasOwnText(text: string): boolean {
  return findBlocks(text).reduceRight(removeBlock, text).trim() !== "";
}

/** The marked lines in an agent's instruction file. They name the command too, since agents often skip MCP. */
export function instructions(command: string): Editor {
  const lines = [
    BEGIN,
    "## Firstread",
    "",
    "When you do not know which files a task needs or which tests to run, ask Firstread before you search.",
    `Call its \`prepare_task\` tool, or run \`${command} plan "THE TASK"\` in a shell. Both are local and read-only.`,
    END,
  ];
  // A formatter may add blank lines or wrap ours, and that is no reason to write them again.
  const wordsOf = (text: string): string => text.trim().split(/\s+/).join(" ");
  const isCurrent = (text: string, { start, end }: Range): boolean =>
    wordsOf(text.slice(start, end)) === wordsOf(lines.join("\n"));
  return {
    snippet: lines.join("\n"),
    state(text) {
      const [block] = findBlocks(text);
      if (!block) return "absent";
      return isCurrent(text, block) ? "current" : "outdated";
    },
    add(text) {
      const [block] = findBlocks(text);
      if (!block) return appendBlock(text, lines);
      return isCurrent(text, block) ? text : splice(text, block, lines.join(lineEndOf(text)));
    },
    remove: (text) => findBlocks(text).reduceRight(removeBlock, text),
  };
}
