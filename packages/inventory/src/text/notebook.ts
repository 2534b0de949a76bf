import { visit } from "jsonc-parser";

/** Outputs make up most of a notebook and are never indexed, so it may be this many times the usual limit. */
export const NOTEBOOK_SIZE_FACTOR = 32;

/** Whether a path is a Jupyter notebook's. */
export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/**
 * A notebook's cells as one program, with prose and magics as comments. Jupyter writes each line of a cell on a line
 * of the file, and there it stays, so that line numbers are those that an editor of the raw file shows.
 */
export function notebookSource(json: string): string {
  const kinds = new Map<unknown, unknown>();
  const pieces: { cell: unknown; text: string; line: number }[] = [];
  visit(json, {
    onLiteralValue(value: unknown, _offset, _length, line, _column, pathOf) {
      const [top, cell, field] = pathOf();
      if (top !== "cells") return;
      if (field === "cell_type") kinds.set(cell, value);
      else if (field === "source" && typeof value === "string") pieces.push({ cell, text: value, line });
    },
  });
  const lines: string[] = [];
  for (const { cell, text, line } of pieces) {
    while (lines.length < line) lines.push("");
    for (const own of text.replace(/\r?\n$/, "").split(/\r?\n/))
      lines.push(kinds.get(cell) === "code" && !/^\s*[%!]/.test(own) ? own : `# ${own}`);
  }
  return `${lines.join("\n")}\n`;
}
