import type { Diagnostic } from "./diagnostics.js";

/** What is wrong with a change. More kinds may be added. */
export type FindingKind = "reference" | "unused" | "sibling" | "companion" | "rule" | "test";

/** Something that a change missed or broke. */
export interface Finding {
  kind: FindingKind;
  /** `certain` needs a resolved reference or a checked rule; `likely` rests on names or history. */
  certainty: "certain" | "likely";
  /** Where it shows. */
  path: string;
  line: number;
  /** The file's later lines with the same fault, if it has any. */
  otherLines?: number[];
  /** The reason, and what to do. */
  message: string;
  /** The file that should change, if that is another. */
  expectedIn?: string;
  /** The name, path or rule that it is about. It stays the same while lines move. */
  subject: string;
  /** For a `rule` finding, where the rule is written. */
  rule?: { path: string; line: number };
}

/** Which change to check. By default, all that is uncommitted. */
export interface CheckOptions {
  /** A branch or commit. The commits since HEAD left it count too. */
  base?: string;
  /** Only what is staged, as it is staged. */
  staged?: boolean;
  /**
   * With `staged`, the index that git has made for the commit under way, as `git commit -a` does. Absolute.
   * @internal
   */
  indexFile?: string;
}

/** What checking a change found. */
export interface CheckResult {
  schemaVersion: 1;
  changedFiles: number;
  /** The most certain first. */
  findings: Finding[];
  diagnostics: Diagnostic[];
}

/** One entry of `firstread.checks.yml`, and whether it counts. */
export interface CheckStatus {
  id: string;
  /** Where it starts in the check file. */
  line: number;
  /** As `forbid` or `protect`. */
  kind: string;
  rule?: { path: string; line: number; text: string };
  /** `stale`: its quote has left the rule file. `failed`: an example did not do as it says. `invalid`: it cannot be read. */
  state: "ok" | "stale" | "failed" | "invalid";
  problems: string[];
  /** After verifying: how often it fires on the code as it stands, and the first few places. */
  hits?: { total: number; filesRead: number; filesInScope: number; places: { path: string; line: number }[] };
}

/** A repository's checks. */
export interface ChecksResult {
  schemaVersion: 1;
  /** The check file; absent if there is none. */
  file?: string;
  checks: CheckStatus[];
  diagnostics: Diagnostic[];
}

/** Checks proposed for the rules that have none. */
export interface ChecksDraft {
  schemaVersion: 1;
  /** A whole check file; or, where there is one, the entries to add to its end. */
  yaml: string;
  /** Whether the repository has a check file already. */
  hasFile: boolean;
  proposed: number;
  /** The rules that demand something, and for which no check is there or proposed. */
  left: { path: string; line: number; text: string }[];
  diagnostics: Diagnostic[];
}
