import type { FileId, RepoIndex } from "@firstread/contracts";

const SNIPPET_LENGTH = 200;

/** A line of source as results show it. A long one is cut around `word`. */
export function toSnippet(line: string, word = ""): string {
  const text = line.trim();
  if (text.length <= SNIPPET_LENGTH) return text;
  const at = text.toLowerCase().indexOf(word.toLowerCase());
  const start = at + word.length > SNIPPET_LENGTH ? at - SNIPPET_LENGTH / 2 : 0;
  const end = start + SNIPPET_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** Makes a function that gives a file's lines, reading each file once. */
export function createLineReader(index: RepoIndex): (file: FileId) => string[] {
  const known = new Map<FileId, string[]>();
  return (file) => {
    const lines = known.get(file) ?? index.readText(file)?.split("\n") ?? [];
    known.set(file, lines);
    return lines;
  };
}
