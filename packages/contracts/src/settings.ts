import type { FileRole } from "./files.js";

/** A validation command that the project declares. */
export interface CommandSetting {
  /** `{tests}` stands for the shell-quoted related tests. */
  command: string;
  /** Relative to the root, which is the default. */
  cwd?: string;
  /** Offer the command only when a target or a related test matches one of these patterns. */
  paths?: string[];
}

/** The contents of `firstread.json`. Patterns use gitignore syntax. */
export interface Settings {
  /** Generated or vendored files to index after all. Never a sensitive file. */
  include?: string[];
  /** Files to leave out. */
  exclude?: string[];
  /** A role for the files that match each pattern; the last match wins. A sensitive file stays so. */
  roles?: Record<string, FileRole>;
  commands?: CommandSetting[];
  /** `always` has the prompt hook give a plan for every task, and not only the places that it expects to be needed. */
  plan?: "auto" | "always";
  /** These can only lower the built-in {@link LIMITS}. */
  limits?: { maxFileBytes?: number; maxFiles?: number; historyCommits?: number };
}

/** Built-in limits. */
export const LIMITS = {
  maxTaskBytes: 1024 * 1024,
  maxFileBytes: 2 * 1024 * 1024,
  maxFiles: 500_000,
  historyCommits: 5000,
} as const;
