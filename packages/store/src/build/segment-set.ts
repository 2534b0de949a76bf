import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "@firstread/state";
import { removeQuietly } from "../cache/collect.js";
import { SEGMENT_SUFFIX } from "../cache/layout.js";
import type { CacheWriter } from "../cache/writer.js";
import { Container } from "../format/container.js";
import { Segment } from "../segment/segment.js";
import type { Placement } from "../segment/segmented-text.js";
import { mergeSegments } from "../segment/write-segment.js";
import { isMissingParser } from "./missing-parsers.js";

/** A segment below this size is always merged with the next, so that edits leave one small delta. */
const TINY_BYTES = 96 * 1024;
/** A segment with this much in use is a base: it is rewritten only once most of it is dead. */
const BASE_BYTES = 6 * 1024 * 1024;
const SIZE_STEP = 4;

interface Member {
  segment: Segment;
  /** Document numbers by key, of those wanted documents that no earlier member has. */
  documents: Map<string, number>;
  /** The share of its passages that are in use. */
  liveShare: number;
}

function liveBytes({ segment, liveShare }: Member): number {
  return segment.container.size * liveShare;
}

/** A file name that no other segment has. */
export function nameSegment(): string {
  return randomUUID() + SEGMENT_SUFFIX;
}

/** The segments of a view in the making. It has one hold on each. */
export class SegmentSet {
  /** The wanted keys that no segment has yet. */
  readonly missing: Set<string>;
  #members: Member[] = [];
  readonly #writer: Pick<CacheWriter, "publish">;

  /** Until this is unset, documents that were made without their parser are not taken. */
  wantsParsed = false;

  constructor(wantedKeys: readonly string[], writer: Pick<CacheWriter, "publish">) {
    this.missing = new Set(wantedKeys);
    this.#writer = writer;
  }

  get segments(): Segment[] {
    return this.#members.map(({ segment }) => segment);
  }

  /** Keeps the segment if it has something that is missing. */
  offer(segment: Segment): void {
    const documents = new Map<string, number>();
    const { offsets, values } = segment.passages;
    let livePassages = 0;
    const failures = this.wantsParsed ? segment.failures() : {};
    segment.keys().forEach((key, document) => {
      if (isMissingParser(failures[key]) || !this.missing.delete(key)) return;
      documents.set(key, document);
      livePassages += (offsets[document + 1] ?? 0) - (offsets[document] ?? 0);
    });
    if (documents.size === 0) return;
    segment.container.hold();
    this.#members.push({ segment, documents, liveShare: livePassages / values.length });
  }

  #offerAndRelease(name: string, container: Container): void {
    try {
      this.offer(new Segment(name, container));
    } finally {
      container.close();
    }
  }

  /** Takes what other worktrees, or a run that was cut short, have left in the folder. */
  offerStored(folder: string): void {
    const own = new Set(this.segments.map(({ name }) => name));
    for (const name of listFolder(folder)) {
      if (this.missing.size === 0) return;
      if (!name.endsWith(SEGMENT_SUFFIX) || own.has(name)) continue;
      try {
        const container = Container.open(join(folder, name));
        if (container) this.#offerAndRelease(name, container);
      } catch {
        removeQuietly(join(folder, name));
      }
    }
  }

  /** Publishes a new segment. */
  add(bytes: Buffer): void {
    const name = nameSegment();
    this.#offerAndRelease(name, this.#writer.publish(name, bytes));
  }

  /** Stores the segments that only this process has: made while the disk was full, or deleted since. */
  saveMissing(folder: string): void {
    for (const { name, container } of this.segments) {
      if (!existsSync(join(folder, name))) this.#writer.publish(name, container.copy()).close();
    }
  }

  #merge(group: Member[]): void {
    const keys = new Set(group.flatMap(({ documents }) => [...documents.keys()]));
    const bytes = mergeSegments(
      group.map(({ segment }) => segment),
      (position, key) => group[position]?.documents.has(key) ?? false,
    );
    this.#members = this.#members.filter((member) => !group.includes(member));
    for (const { segment } of group) segment.container.close();
    for (const key of keys) this.missing.add(key);
    this.add(bytes);
  }

  /** Keeps sizes in steps, so that there are few segments and a document is rewritten only a few times. */
  compact(): void {
    for (const member of this.#members) {
      if (member.liveShare < 0.5 && member.segment.container.size > TINY_BYTES) this.#merge([member]);
    }
    const deltas = this.#members
      .filter((member) => liveBytes(member) < BASE_BYTES)
      .sort((a, b) => liveBytes(a) - liveBytes(b));
    let groupSize = 0;
    let bytesBefore = 0;
    deltas.forEach((member, position) => {
      if (liveBytes(member) < Math.max(TINY_BYTES, bytesBefore * SIZE_STEP)) groupSize = position + 1;
      bytesBefore += liveBytes(member);
    });
    if (groupSize > 1) this.#merge(deltas.slice(0, groupSize));
  }

  /** What went wrong with the documents in use, by key. */
  failures(): Map<string, string> {
    return new Map(
      this.#members.flatMap(({ segment, documents }) =>
        Object.entries(segment.failures()).filter(([key]) => documents.has(key)),
      ),
    );
  }

  /** Where each key's document lies. */
  place(keys: readonly string[]): Placement {
    const placement = { segments: new Uint32Array(keys.length), documents: new Uint32Array(keys.length) };
    this.#members.forEach(({ documents }, position) => {
      keys.forEach((key, file) => {
        const document = placement.segments[file] === 0 ? documents.get(key) : undefined;
        if (document === undefined) return;
        placement.segments[file] = position + 1;
        placement.documents[file] = document;
      });
    });
    return placement;
  }

  release(): void {
    for (const segment of this.segments) segment.container.close();
  }
}
