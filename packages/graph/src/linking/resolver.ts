import type { FileFacts, FileId, Import } from "@firstread/contracts";
import type { Layout } from "./layout.js";

/** Records an edge from the file being linked. Undefined, repeats and the file itself are ignored. */
export type Link = (target: FileId | undefined) => void;

/**
 * Links the files of one family of languages. A file's edges must not depend on which files were linked
 * before it, or an update would differ from a fresh build.
 */
export interface Resolver {
  /** Links the files that one import leads to. */
  linkImport(file: FileId, entry: Import, link: Link): void;
  /** Links the files that are used without an import that names them. */
  linkUses?(file: FileId, facts: FileFacts, link: Link): void;
  /** Whether resolving may read this file's text. */
  isManifest?(file: FileId): boolean;
  /** The other files whose edges may differ now that the file's facts have changed. */
  affectedBy(edit: Edit): Iterable<FileId>;
}

/** At least the files whose text holds a name as a whole word; undefined when that is not known. */
export type NameFinder = (name: string) => ReadonlySet<FileId> | undefined;

/** One changed file. */
export interface Edit {
  file: FileId;
  before: FileFacts;
  after: FileFacts;
  /** Who had an edge to a file before the edit. */
  importersOf(file: FileId): Iterable<FileId>;
  /** Tells of the files as they are after the edit. */
  filesWith: NameFinder;
}

/** Makes a resolver. It does no work until asked, so that an update pays only for what it touches. */
export type ResolverFactory = (layout: Layout) => Resolver;

/** Whether an edit changes what `describe` picks out of the facts. */
export function differs(edit: Edit, describe: (facts: FileFacts) => unknown): boolean {
  return JSON.stringify(describe(edit.before)) !== JSON.stringify(describe(edit.after));
}
