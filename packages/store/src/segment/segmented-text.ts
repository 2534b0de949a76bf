import type { Postings, TextIndex } from "@firstread/contracts";
import { termKey } from "@firstread/retrieval/internal/indexing";
import { appendPostings } from "./postings-codec.js";
import type { Segment } from "./segment.js";

/** For each file, its segment's position plus one (0 when it has no document) and its document there. */
export interface Placement {
  segments: Uint32Array;
  documents: Uint32Array;
}

/** A task asks for a thousand short lists, and an allocation costs more than decoding one. */
const SLAB_LENGTH = 1 << 16;
let slab = new Uint32Array(0);

const NO_POSTINGS: Postings = { passages: slab, counts: slab };

function copyOut(values: Uint32Array, length: number): Uint32Array {
  if (length > SLAB_LENGTH / 4) return values.slice(0, length);
  if (length > slab.length) slab = new Uint32Array(SLAB_LENGTH);
  const copy = slab.subarray(0, length);
  slab = slab.subarray(length);
  copy.set(values.subarray(0, length));
  return copy;
}

/**
 * Presents segments as one index of today's files. Documents that no file uses are invisible,
 * so every statistic equals that of a fresh index.
 */
export function openSegmentedText(segments: readonly Segment[], placement: Placement): TextIndex {
  const fileCount = placement.segments.length;
  const passageOffsets = new Uint32Array(fileCount + 1);
  for (let file = 0; file < fileCount; file++) {
    const offsets = segments[(placement.segments[file] ?? 0) - 1]?.passages.offsets;
    const document = placement.documents[file] ?? 0;
    const count = offsets ? (offsets[document + 1] ?? 0) - (offsets[document] ?? 0) : 1;
    passageOffsets[file + 1] = (passageOffsets[file] ?? 0) + count;
  }

  const passageLengths = new Uint32Array(passageOffsets[fileCount] ?? 0);
  // Files with equal content share a document, so a stored passage may have several uses.
  const firstUses = segments.map((segment) => new Uint32Array(segment.passages.values.length));
  const nextUse = new Uint32Array(passageLengths.length);
  for (let file = 0; file < fileCount; file++) {
    const position = (placement.segments[file] ?? 0) - 1;
    const stored = segments[position]?.passages;
    const firstUse = firstUses[position];
    if (!stored || !firstUse) continue;
    let from = stored.offsets[placement.documents[file] ?? 0] ?? 0;
    for (
      let passage = passageOffsets[file] ?? 0, end = passageOffsets[file + 1] ?? 0;
      passage < end;
      passage++, from++
    ) {
      passageLengths[passage] = stored.values[from] ?? 0;
      nextUse[passage] = firstUse[from] ?? 0;
      firstUse[from] = passage + 1;
    }
  }

  const room = {
    passages: new Uint32Array(passageLengths.length),
    counts: new Uint32Array(passageLengths.length),
  };

  function postings(term: string): Postings {
    const key = termKey(term);
    let found = 0;
    segments.forEach((segment, position) => {
      const uses = { first: firstUses[position] as Uint32Array, next: nextUse };
      found = appendPostings(segment.encodedPostings(key), uses, room, found);
    });
    if (found === 0) return NO_POSTINGS;
    return { passages: copyOut(room.passages, found), counts: copyOut(room.counts, found) };
  }

  return {
    passageOffsets,
    passageLengths,
    postings,
    wordsWithPrefix: (prefix, wanted = () => true) =>
      [...new Set(segments.flatMap((segment) => segment.wordsWithPrefix(prefix).filter(wanted)))]
        .filter((word) => postings(word).passages.length > 0)
        .sort(),
  };
}
