import type { OutlineEntry, QueryResult, ReferenceSite, SymbolLocation } from "./queries.js";

/** Which uses of a name to give. */
export interface ReferencesOptions {
  /** The file or folder in which the name is defined, to tell it from its namesakes. */
  path?: string;
  /** How many uses; 50 by default. */
  limit?: number;
  /** How many to pass over first. */
  offset?: number;
  /** Give each use its line of source, redacted. */
  snippets?: boolean;
}

/** One page of a name's uses: resolved ones first, and source before tests. */
export interface ReferencesResult extends QueryResult {
  name: string;
  /** The first few definitions that the name stands for. */
  definitions: SymbolLocation[];
  /** How many uses there are on all pages. */
  total: number;
  offset: number;
  references: ReferenceSite[];
}

/** What one file defines, in source order. */
export interface OutlineResult extends QueryResult {
  path: string;
  language: string;
  symbols: OutlineEntry[];
  routes: { route: string; line: number }[];
  /** Each name follows those of its suites, joined by ` > `. */
  tests: { name: string; startLine: number; endLine: number }[];
}
