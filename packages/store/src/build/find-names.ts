import type { FileId, TextIndex } from "@firstread/contracts";
import { tokenize } from "@firstread/retrieval/internal/indexing";
import { lowerBound } from "../segment/posting-columns.js";

function fileOf(passageOffsets: Uint32Array, passage: number): FileId {
  return lowerBound(passageOffsets, 0, passageOffsets.length, passage + 1) - 1;
}

/** Finds the files that may write a name. It cannot tell for a name that is not indexed as one word. */
export function createNameFinder(text: () => TextIndex): (name: string) => Set<FileId> | undefined {
  return (name) => {
    const whole = /^\w+$/.test(name) ? tokenize(name).at(-1) : undefined;
    if (whole === undefined) return undefined;
    const { passageOffsets } = text();
    return new Set(
      text()
        .postings(whole)
        .passages.map((passage) => fileOf(passageOffsets, passage)),
    );
  };
}
