/** Where a working tree keeps its git data. All paths are absolute. */
export interface GitLocation {
  workTree: string;
  gitDir: string;
  /** Shared by all worktrees of one repository. */
  commonDir: string;
  /**
   * The index to read, in place of the git folder's own.
   * @internal
   */
  indexFile?: string;
}

/** A path in git's index or in a commit, relative to the work tree. */
export interface GitEntry {
  path: string;
  id: string;
  kind: "file" | "symlink" | "submodule";
}

/** A commit and the paths that it changed against its parent, relative to the work tree. */
export interface Commit {
  id: string;
  message: string;
  /** `previousPath` marks a file that moved unchanged. */
  changes: { path: string; previousPath?: string }[];
}

/** Reads a repository. It never writes, fetches, or runs a program that the repository names. */
export interface GitReader {
  readonly kind: "git" | "isomorphic-git";
  readonly location: GitLocation;
  /** The checked-out commit; undefined before the first one. */
  head(): Promise<string | undefined>;
  listIndex(): Promise<GitEntry[]>;
  listTree(commit: string): Promise<GitEntry[]>;
  /** Undefined when the object is not stored locally. */
  readBlob(id: string): Promise<Uint8Array | undefined>;
  /** The commit and its ancestors, newest first, without merges. */
  listCommits(commit: string, limit: number): Promise<string[]>;
  /** In the order asked for. A commit with no stored parent has no changes. */
  readCommits(ids: readonly string[]): Promise<Commit[]>;
  /** Where HEAD's history meets that of a branch or commit; undefined if nowhere. Only the git program has this. */
  findMergeBase?(revision: string): Promise<string | undefined>;
}
