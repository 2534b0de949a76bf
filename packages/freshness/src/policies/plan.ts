import type { CodeRange } from "../api.js";
import type { Sighting, Span, TrackedFile } from "../ledger/model.js";
import { type Outline, outlineOf } from "../tracking/outline.js";
import type { Tracker } from "../tracking/tracker.js";

/** A file, with those of its sightings that the model can see in this request. */
export interface SeenFile {
  file: TrackedFile;
  sightings: Sighting[];
}

/** A file's current text, ready to be shown. */
export interface Source {
  file: TrackedFile;
  lines: string[];
  outline: Outline;
}

/** What a policy works from. */
export interface Scene {
  tracker: Tracker;
  /** The most recently read file first. */
  files: SeenFile[];
  /** Whether the tool result or correction is in this request. */
  isPresent(key: string): boolean;
  skipsOwnEdits?: boolean;
  budget: number;
  /** Characters that would not reach the model as they are. */
  garbles?: string;
}

/** The text to add at the end of a request. */
export interface Plan {
  text: string;
  /** The files that the text speaks of, and the lines of each that it shows. */
  shown: Map<TrackedFile, Span[]>;
  omitted: CodeRange[];
}

/** Loads and parses a file's snapshot. */
export async function sourceOf({ tracker }: Scene, file: TrackedFile): Promise<Source> {
  const lines = file.status === "text" ? await tracker.linesOf(file) : [];
  return { file, lines, outline: await outlineOf(file.path, lines) };
}

const memos = new WeakMap<Outline, Map<string, unknown>>();

/** Works something out once for each version of a file, since most requests find most files unchanged. */
export function remembered<T>({ file, outline }: Source, name: string, work: () => T): T {
  const memo = memos.get(outline) ?? new Map<string, unknown>();
  memos.set(outline, memo);
  // Files with the same bytes share an outline.
  const key = `${name} ${file.path}`;
  if (!memo.has(key)) memo.set(key, work());
  return memo.get(key) as T;
}

/** The span as 1-based lines. */
export function rangeOf({ path }: TrackedFile, { start, end }: Span): CodeRange {
  return { path, startLine: start + 1, endLine: end };
}
