import type { Diagnostic } from "./diagnostics.js";

/** Every role that a file can have. */
export const FILE_ROLES = [
  "source",
  "test",
  "docs",
  "config",
  "schema",
  "generated",
  "vendored",
  "sensitive",
  "other",
] as const;

/** What a file is for. */
export type FileRole = (typeof FILE_ROLES)[number];

/** The languages that have a parser. Other text files are searched whole. */
export const PARSED_LANGUAGES = [
  "typescript",
  "tsx",
  "javascript",
  "python",
  "go",
  "rust",
  "java",
  "kotlin",
  "c",
  "cpp",
  "csharp",
  "ruby",
  "php",
  "vue",
  "svelte",
  "dart",
  "swift",
  "elixir",
  "scala",
  "lua",
  "zig",
  "objective-c",
  "shell",
  "terraform",
  "hcl",
  "astro",
  "html",
  "template",
  "css",
  "sql",
  "prisma",
  "graphql",
  "protobuf",
] as const;

/** A language that has a parser. */
export type ParsedLanguage = (typeof PARSED_LANGUAGES)[number];

/** Lines of a file, 1-based and inclusive. */
export interface LineRange {
  startLine: number;
  endLine: number;
}

/** A text file that is safe to index. */
export interface InventoryFile {
  /** Relative to the root, with `/`. */
  path: string;
  role: FileRole;
  /** A {@link ParsedLanguage}, another lower-case name such as `markdown`, or `text`. */
  language: string;
  /** The folder of the nearest package manifest; `.` for the root. */
  package: string;
  /** The SHA-1 blob id that git gives the bytes on disk. */
  hash: string;
}

/** Why a file was left out. More reasons may be added. */
export type SkipReason =
  | "sensitive"
  | "generated"
  | "vendored"
  | "excluded"
  | "binary"
  | "too_large"
  | "symlink"
  | "special_file"
  | "unreadable"
  | "submodule"
  | "nested_repository";

/** A file, or a whole folder, that was left out. */
export interface SkippedFile {
  path: string;
  reason: SkipReason;
}

/** The files of a working tree, sorted by path. Ignored files have no entry. */
export interface Inventory {
  files: InventoryFile[];
  skipped: SkippedFile[];
  diagnostics: Diagnostic[];
}

/** How a file differs from the last commit. */
export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed" | "untracked";
  /** The earlier path of a renamed file. */
  previousPath?: string;
}
