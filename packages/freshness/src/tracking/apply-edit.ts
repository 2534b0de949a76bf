import type { Run } from "../ledger/model.js";
import type { Edit } from "./observation.js";
import { splitLines } from "./seal.js";

/** Text from a tool's arguments, in the form that snapshots have. */
function normalize(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The lines after an edit, or undefined when it does not apply to them in just one way. */
export function applyEdit(lines: string[], edit: Edit): string[] | undefined {
  if (edit.kind === "write") return splitLines(normalize(edit.text));
  if (edit.kind === "insert") {
    if (edit.afterLine > lines.length) return undefined;
    const added = normalize(edit.text).split("\n");
    return lines.slice(0, edit.afterLine).concat(added, lines.slice(edit.afterLine));
  }
  if (edit.kind === "unknown") return undefined;
  let text = `${lines.join("\n")}\n`;
  for (const { oldText, newText, all } of edit.replacements) {
    const parts = oldText === "" ? [] : text.split(normalize(oldText));
    if (parts.length < 2 || (parts.length > 2 && !all)) return undefined;
    text = parts.join(normalize(newText));
  }
  return splitLines(text);
}

/** The stretches of text that the edit writes. */
export function writtenTexts(edit: Edit): string[] {
  if (edit.kind === "unknown") return [];
  const texts = edit.kind === "replace" ? edit.replacements.map(({ newText }) => newText) : [edit.text];
  return texts.map(normalize);
}

/** The lines that hold each text, where it occurs just once. */
export function findWritten(texts: string[], lines: string[]): Run[] {
  const whole = `${lines.join("\n")}\n`;
  const lineAt = (offset: number) => whole.slice(0, offset).split("\n").length - 1;
  return texts.flatMap((text) => {
    const offset = whole.indexOf(text);
    if (text === "" || offset < 0 || whole.includes(text, offset + 1)) return [];
    return [{ row: lineAt(offset), start: lineAt(offset), end: lineAt(offset + text.length - 1) + 1 }];
  });
}
