import { type FileFacts, type InventoryFile, type PackedLists, syntaxOf } from "@firstread/contracts";
import type { Container } from "../format/container.js";
import { decodeFacts, type EncodedFacts } from "./facts-codec.js";
import { bucketOf, findPostings, type PostingVisitor, readBucket } from "./postings-codec.js";

/**
 * Names everything that a file's facts and terms depend on besides the extractor's version.
 * The extension is there because it decides what is redacted.
 */
export function documentKey({ hash, language, role, path }: InventoryFile): string {
  const extension = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/") + 1));
  return `${hash}${role === "source" ? "+" : "-"}${syntaxOf({ path, language })}:${extension}`;
}

const REMEMBERED_POSTING_BYTES = 4 << 20;
const BYTES_PER_ENTRY = 150;

/** An immutable batch of documents, addressed by content and so shared between worktrees. */
export class Segment {
  readonly name: string;
  readonly container: Container;
  /** Each document's passage lengths. */
  readonly passages: PackedLists;
  #buckets: Uint32Array | undefined;
  #factsTable: Uint32Array | undefined;
  #vocabulary: string | undefined;
  /** By key. Tasks share most of their words, and the common ones have the longest lists. */
  readonly #postings = new Map<number, Uint8Array>();
  #postingBytes = 0;

  constructor(name: string, container: Container) {
    this.name = name;
    this.container = container;
    this.passages = container.lists("passages");
  }

  /** Each document's {@link documentKey}. */
  keys(): string[] {
    return this.container.json("keys");
  }

  /** What went wrong with the documents that could not be parsed, by key. */
  failures(): Record<string, string> {
    return this.container.json("failures");
  }

  /** Tables hold an end offset and a checksum for each part of a section. */
  #part(section: string, table: Uint32Array, part: number): Buffer {
    return this.container.part(section, table[part * 2 - 2] ?? 0, table[part * 2] ?? 0, table[part * 2 + 1]);
  }

  #factsPart(part: number): Buffer {
    this.#factsTable ??= this.container.integers("factsTable");
    return this.#part("facts", this.#factsTable, part);
  }

  encodedFacts(document: number): EncodedFacts {
    return { outline: this.#factsPart(document * 2), references: this.#factsPart(document * 2 + 1) };
  }

  facts(document: number): FileFacts | undefined {
    return decodeFacts(this.#factsPart(document * 2), () => this.#factsPart(document * 2 + 1));
  }

  encodedPostings(key: number): Uint8Array {
    this.#buckets ??= this.container.integers("buckets");
    const bucketCount = this.#buckets.length / 2;
    let postings = this.#postings.get(key);
    if (!postings) {
      const bucket = this.#part("postings", this.#buckets, bucketOf(key, bucketCount));
      // A copy, which does not keep the whole bucket alive.
      postings = Buffer.from(findPostings(bucket, key, bucketCount));
      this.#postingBytes += postings.length + BYTES_PER_ENTRY;
      if (this.#postingBytes > REMEMBERED_POSTING_BYTES) {
        this.#postings.clear();
        this.#postingBytes = 0;
      }
      this.#postings.set(key, postings);
    }
    return postings;
  }

  visitAllPostings(visitorFor: (key: number) => PostingVisitor): void {
    const buckets = this.container.integers("buckets");
    const postings = this.container.bytes("postings");
    for (let bucket = 0; bucket < buckets.length / 2; bucket++) {
      readBucket(
        postings.subarray(buckets[bucket * 2 - 2] ?? 0, buckets[bucket * 2]),
        bucket,
        buckets.length / 2,
        visitorFor,
      );
    }
  }

  words(): string[] {
    return this.container.bytes("vocabulary").toString().split("\n").slice(1, -1);
  }

  /** May include words of documents that are no longer in use. */
  wordsWithPrefix(prefix: string): string[] {
    this.#vocabulary ??= this.container.bytes("vocabulary").toString();
    const lines = this.#vocabulary;
    const needle = `\n${prefix}`;
    const words: string[] = [];
    for (
      let at = lines.indexOf(needle);
      at >= 0 && at + 1 < lines.length;
      at = lines.indexOf(needle, at + 1)
    ) {
      words.push(lines.slice(at + 1, lines.indexOf("\n", at + 1)));
    }
    return words;
  }
}
