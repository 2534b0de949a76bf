import type { ChangedFile } from "../changed-file.js";
import type { Limits } from "../reading/limits.js";
import type { Evidence } from "../work.js";
import type { Construct } from "./construct.js";
import { ancestor, isInInlineTest } from "./nodes.js";

/** A construct on a changed line. */
export interface Occurrence {
  file: ChangedFile;
  line: number;
  isSure: boolean;
}

/** The occurrences on the lines that were added, or on those that were removed. */
export async function occurrences(
  constructs: Construct[],
  files: ChangedFile[],
  side: "before" | "after",
  { role }: Pick<Limits, "role"> = {},
): Promise<Occurrence[]> {
  const all: Occurrence[] = [];
  for (const file of files.filter((each) => each.role === "source" || each.role === "test")) {
    const lines = side === "after" ? file.added : file.removed;
    const numbers = new Set(lines.map(({ line }) => line));
    for (const { families, hint, find, sparesTests, spares } of constructs) {
      const isForeign = (families && !families.includes(file.family ?? "")) || spares?.test(file.path);
      if (isForeign || !lines.some(({ text }) => hint.test(text))) continue;
      for (const { node, isSure } of find((await file.nodes(side)) ?? [])) {
        if (!numbers.has(node.line)) continue;
        const isTest = file.role === "test" || (file.family === "rust" && isInInlineTest(node));
        if (isTest && role === "source") continue;
        const isExcused =
          (isTest && sparesTests && role !== "test") || ancestor(node, ({ type }) => type === "ERROR");
        all.push({ file, line: node.line, isSure: isSure && !isExcused });
      }
    }
  }
  return all;
}

/** Occurrences as evidence. */
export function cite(list: Pick<Occurrence, "file" | "line">[], note: string): Evidence[] {
  return list.map(({ file, line }) => ({ path: file.path, line, note }));
}
