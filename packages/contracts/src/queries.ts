import type { Diagnostic } from "./diagnostics.js";
import type { FileChange, FileRole, Inventory, LineRange } from "./files.js";
import type { ContextCandidate, RelatedTest, ValidationCommand } from "./plan.js";
import type { SymbolKind } from "./syntax.js";

/** What every query's result has. Lists are best first, and hold no source unless it was asked for. */
export interface QueryResult {
  schemaVersion: 1;
  diagnostics: Diagnostic[];
}

/** A definition. */
export interface NamedRange extends LineRange {
  /** With its container, as in `URLField.clean`. */
  name: string;
  kind: SymbolKind;
}

/** A definition and its file. */
export interface SymbolLocation extends NamedRange {
  path: string;
}

/** What a search can look for. */
export const SEARCH_KINDS = ["file", "symbol"] as const;

/** How to search. */
export interface SearchOptions {
  /** How many results of each kind; 10 by default. */
  limit?: number;
  /** Both by default. */
  kinds?: (typeof SEARCH_KINDS)[number][];
  /** Give each result a line of its source, redacted. */
  snippets?: boolean;
}

/** A file that matches a query. */
export interface FileMatch extends ContextCandidate {
  role: FileRole;
  score: number;
  /** Where the best match begins. */
  line?: number;
  snippet?: string;
}

/** A definition whose name is like a query. */
export interface SymbolMatch extends SymbolLocation {
  score: number;
  snippet?: string;
}

/** What a search found. Scores compare within one list. */
export interface SearchResult extends QueryResult {
  files: FileMatch[];
  symbols: SymbolMatch[];
  /** The defined name that the query may be a slip for, when no file holds it as it was typed. */
  didYouMean?: string;
  /** How many more matches each list has. */
  omitted: { files: number; symbols: number };
}

/** Where to start from: at least one of a path, a symbol and the current diff. */
export interface RelatedOptions {
  /** A file or folder. With `symbol`, where it is defined. */
  path?: string;
  /** A definition's name, bare or with its container. */
  symbol?: string;
  /** Read as `path` when the repository has such a file or folder, and otherwise as `symbol`. */
  pathOrSymbol?: string;
  includeCurrentDiff?: boolean;
  /** How many entries in each list; 10 by default. */
  limit?: number;
  /** How many of a symbol's references to pass over first. */
  offset?: number;
}

/** A place where a definition is used. */
export interface CallSite {
  path: string;
  line: number;
  /** The definition that holds the line, if one does. */
  name?: string;
}

/** How a line uses a name. `markup` is a template's text or attribute, and `text` is prose or data. */
export type ReferenceKind =
  "definition" | "import" | "call" | "type" | "inherit" | "value" | "markup" | "string" | "comment" | "text";

/** A line that uses a name. */
export interface ReferenceSite {
  path: string;
  line: number;
  kind: ReferenceKind;
  /** False when only the name matches. */
  resolved: boolean;
  snippet?: string;
}

/** A definition and how it is declared. */
export interface OutlineEntry extends NamedRange {
  exported: boolean;
  /** Its declaration without its body, on one line, redacted. */
  signature: string;
}

/** A test file that bears on some files. */
export interface FoundTest extends RelatedTest {
  /** Whether it reaches them only through other files. */
  indirect: boolean;
  /** How many more of its cases use the code. */
  omittedCases: number;
}

/** What surrounds some files or definitions. Callers and callees are found for definitions only. */
export interface RelatedResult extends QueryResult {
  /** The files started from. */
  paths: string[];
  /** The definitions started from. */
  definitions: SymbolLocation[];
  callers: CallSite[];
  callees: SymbolLocation[];
  /** For a symbol, one page of the lines that use it, of any kind. */
  references?: ReferenceSite[];
  /** For a symbol, how many references there are on all pages. */
  total?: number;
  /** For a single file, what it defines; 50 entries unless a limit is given. */
  outline?: OutlineEntry[];
  /** What the files import. */
  imports: ContextCandidate[];
  importedBy: ContextCandidate[];
  tests: FoundTest[];
  /** Files that past commits changed along with them. */
  coChanges: ContextCandidate[];
  /** How many more entries each list has. */
  omitted: Record<
    "paths" | "definitions" | "callers" | "callees" | "imports" | "importedBy" | "tests" | "coChanges",
    number
  > & { references?: number; outline?: number };
}

/** The tests for some files. An empty list means that none was found, not that none exists. */
export interface RelatedTestsResult extends QueryResult {
  /** The files and folders asked about. */
  paths: string[];
  tests: FoundTest[];
  commands: ValidationCommand[];
  omitted: { tests: number };
}

/** How to read the current diff. */
export interface DiffOptions {
  /** True by default. */
  includeUntracked?: boolean;
  /** How many changed files; 100 by default. */
  limit?: number;
}

/** A file that differs from the last commit. One that is not indexed has only its path and status. */
export interface ChangedFile extends FileChange {
  role?: FileRole;
  addedLines?: number;
  removedLines?: number;
  /** The changed lines of the file as it is now. */
  ranges: LineRange[];
  /** The innermost definitions that hold them. */
  symbols: NamedRange[];
}

/** The uncommitted changes, staged or not, and the tests for them. */
export interface DiffResult extends QueryResult {
  /** Sorted by path. */
  changes: ChangedFile[];
  tests: FoundTest[];
  commands: ValidationCommand[];
  omitted: { changes: number; tests: number };
}

/** The whole inventory. */
export interface FilesResult extends QueryResult, Inventory {}

/** What an up-to-date index holds. */
export interface IndexResult extends QueryResult {
  /** Absolute. */
  root: string;
  files: number;
  skipped: number;
  /** Imports from one file of the repository to another. */
  imports: number;
  /** The commits that history is drawn from. */
  commits: number;
}
