import type { FileId } from "@firstread/contracts";
import { tokenize } from "@firstread/retrieval/internal/indexing";
import type { Segment } from "../segment/segment.js";
import { openSegmentedText, type Placement } from "../segment/segmented-text.js";

/** The file of a passage, by binary search. */
function fileOf(passageOffsets: Uint32Array, passage: number): FileId {
  let low = 0;
  for (let high = passageOffsets.length - 1; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if ((passageOffsets[middle] ?? 0) <= passage) low = middle;
    else high = middle;
  }
  return low;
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
