import type { Diagnostic } from "./diagnostics.js";
import type { FileChange, InventoryFile, SkippedFile } from "./files.js";
import type { Settings } from "./settings.js";
import type { FileFacts } from "./syntax.js";

/** A file's position in {@link SourceTree.files}. */
export type FileId = number;

/** Many lists of integers in two arrays: list `i` is `values[offsets[i]]` up to `values[offsets[i + 1]]`. */
export interface PackedLists {
  offsets: Uint32Array;
  values: Uint32Array;
}

/** The files of a repository and what they say. */
export interface SourceTree {
  /** Sorted by path. */
  readonly files: readonly InventoryFile[];
  fileId(path: string): FileId | undefined;
  /** Undefined for a file with no parser. `references` is decoded on first use, so ask for it sparingly. */
  facts(file: FileId): FileFacts | undefined;
  /** Decoded and redacted, with `\n` line ends; undefined when the file has gone. */
  readText(file: FileId): string | undefined;
}

/** Which file depends on which. Both directions have one ascending list for each file. */
export interface FileGraph {
  imports: PackedLists;
  importedBy: PackedLists;
}

/** Recent commits, newest first, in terms of today's files. Bulk commits are left out. */
export interface History {
  /** For each commit, the files that it changed and that still exist. */
  files: PackedLists;
  /** For each commit, the keys of its message's terms. */
  terms: PackedLists;
  commitId(commit: number): string;
}

/** The passages that hold a term, in no set order, and how often each does. */
export interface Postings {
  passages: Uint32Array;
  counts: Uint32Array;
}

/**
 * Full-text search over passages. A file's passages are numbered together: first the text outside
 * any definition, then one for each symbol, then one for each test case.
 */
export interface TextIndex {
  /** Each file's first passage, and last the total. */
  readonly passageOffsets: Uint32Array;
  /** Each passage's length in words. */
  readonly passageLengths: Uint32Array;
  postings(term: string): Postings;
  /** Indexed words that begin with the prefix, sorted. To save time, an index may leave out those that are not `wanted`. */
  wordsWithPrefix(prefix: string, wanted?: (word: string) => boolean): string[];
}

/** Everything that ranking reads. */
export interface SearchIndex extends SourceTree {
  readonly text: TextIndex;
  /** For each file, the keys of its path's terms. */
  readonly pathTerms: PackedLists;
  readonly graph: FileGraph;
  readonly history: History;
}

/** A working tree's index at one moment. */
export interface RepoIndex extends SearchIndex {
  /** Absolute. */
  readonly root: string;
  readonly settings: Settings;
  readonly skipped: readonly SkippedFile[];
  /** What differs from the last commit; empty without git. */
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly Diagnostic[];
}

/** How far indexing has come. */
export interface IndexProgress {
  phase: "scan" | "parse" | "link";
  done: number;
  total: number;
}
