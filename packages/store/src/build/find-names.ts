import type { FileId } from "@firstread/contracts";
import { tokenize } from "@firstread/retrieval/internal/indexing";
import { lowerBound } from "../segment/posting-columns.js";
import type { Segment } from "../segment/segment.js";
import { openSegmentedText, type Placement } from "../segment/segmented-text.js";

function fileOf(passageOffsets: Uint32Array, passage: number): FileId {
  return lowerBound(passageOffsets, 0, passageOffsets.length, passage + 1) - 1;
}

/** Finds the files that may write a name. It cannot tell for a name that is not indexed as one word. */
export function createNameFinder(
  segments: readonly Segment[],
  placement: Placement,
): (name: string) => Set<FileId> | undefined {
  let opened: ReturnType<typeof openSegmentedText> | undefined;
  return (name) => {
    const whole = /^\w+$/.test(name) ? tokenize(name).at(-1) : undefined;
    if (whole === undefined) return undefined;
    opened ??= openSegmentedText(segments, placement);
    const { passageOffsets } = opened;
    return new Set(opened.postings(whole).passages.map((passage) => fileOf(passageOffsets, passage)));
  };
}
