import { listAt, packLists } from "@firstread/contracts";
import { type FileTerms, termKey } from "@firstread/retrieval/internal/indexing";
import { checksum } from "../format/bytes.js";
import { encodeContainer, jsonSection, listSections } from "../format/container.js";
import type { EncodedFacts } from "./facts-codec.js";
import { allocateColumns, type PostingBatch, sliceColumns } from "./posting-columns.js";
import { encodePostings } from "./postings-codec.js";
import type { Segment } from "./segment.js";

interface DocumentRecord {
  key: string;
  facts: EncodedFacts;
  /** Why the document has no facts although its language has a parser. */
  failure?: string;
}

/** One file's content, ready to store. */
export interface ExtractedDocument extends DocumentRecord {
  terms: FileTerms;
}

function encodeSegment(
  documents: readonly DocumentRecord[],
  lengths: Uint32Array[],
  batches: readonly PostingBatch[],
  knownWords: ReadonlySet<string>,
): Buffer {
  const { buckets, postings, hasKey } = encodePostings(batches);
  const words = [...knownWords].filter((word) => hasKey(termKey(word)));
  const parts = documents.flatMap(({ facts }) => [facts.outline, facts.references]);
  let end = 0;
  const factsTable = Uint32Array.from(
    parts.flatMap((part) => {
      end += part.length;
      return [end, checksum(part)];
    }),
  );
  return encodeContainer({
    keys: jsonSection(documents.map(({ key }) => key)),
    failures: jsonSection(
      Object.fromEntries(documents.flatMap(({ key, failure }) => (failure ? [[key, failure]] : []))),
    ),
    ...listSections("passages", packLists(lengths)),
    buckets,
    postings,
    vocabulary: Buffer.from(["", ...words, ""].join("\n")),
    factsTable,
    facts: Buffer.concat(parts),
  });
}

/** The bytes of a segment that holds these documents. `knownWords` must include all of their words. */
export function writeSegment(
  documents: readonly ExtractedDocument[],
  knownWords: ReadonlySet<string>,
): Buffer {
  let passageCount = 0;
  const batches = documents.map(({ terms: { lengths, keys, counts } }): PostingBatch => {
    const first = passageCount;
    passageCount += lengths.length;
    const passages = (): Uint32Array => {
      const column = new Uint32Array(counts.length);
      for (let own = 0; own < lengths.length; own++)
        column.fill(first + own, keys.offsets[own], keys.offsets[own + 1]);
      return column;
    };
    return { keys: keys.values, counts, passages };
  });
  return encodeSegment(
    documents,
    documents.map(({ terms }) => terms.lengths),
    batches,
    knownWords,
  );
}

/** The bytes of one segment that holds the wanted documents of several, with no file read again. */
export function mergeSegments(
  segments: readonly Segment[],
  isWanted: (position: number, key: string) => boolean,
): Buffer {
  const documents: DocumentRecord[] = [];
  const lengths: Uint32Array[] = [];
  const taken = new Set<string>();
  // Every posting takes at least a byte, which bounds their number.
  const columns = allocateColumns(segments.reduce((sum, { container }) => sum + container.size, 0));
  let postingCount = 0;
  let passageCount = 0;

  for (const [position, segment] of segments.entries()) {
    const renumbered = new Int32Array(segment.passages.values.length).fill(-1);
    const failures = segment.failures();
    segment.keys().forEach((key, document) => {
      if (!isWanted(position, key) || taken.has(key)) return;
      taken.add(key);
      documents.push({ key, facts: segment.encodedFacts(document), failure: failures[key] });
      const own = listAt(segment.passages, document);
      lengths.push(own);
      const first = segment.passages.offsets[document] ?? 0;
      for (let at = 0; at < own.length; at++) renumbered[first + at] = passageCount++;
    });
    let currentKey = 0;
    const keep = (passage: number, count: number): void => {
      const kept = renumbered[passage] ?? -1;
      if (kept < 0) return;
      columns.keys[postingCount] = currentKey;
      columns.passages[postingCount] = kept;
      columns.counts[postingCount++] = count;
    };
    segment.visitAllPostings((key) => {
      currentKey = key;
      return keep;
    });
  }

  const { keys, passages, counts } = sliceColumns(columns, 0, postingCount);
  return encodeSegment(
    documents,
    lengths,
    [{ keys, counts, passages: () => passages }],
    new Set(segments.flatMap((segment) => segment.words())),
  );
}
