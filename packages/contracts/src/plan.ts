import type { Diagnostic } from "./diagnostics.js";
import type { FileRole, LineRange } from "./files.js";
import type { SymbolKind } from "./syntax.js";
import type { TaskType } from "./task.js";

/** One piece of evidence: the signal's stable snake_case name, and a phrase for people. */
export interface Reason {
  signal: string;
  text: string;
}

/** A file and why it is offered. */
export interface ContextCandidate {
  path: string;
  reasons: Reason[];
}

/** A definition to inspect. Scores compare across the files of one result. */
export interface RankedSymbol extends LineRange {
  /** With its container, as in `URLField.clean`. */
  name: string;
  kind: SymbolKind;
  score: number;
}

/** A file to inspect first. */
export interface TargetFile extends ContextCandidate {
  role: FileRole;
  /** The probability that the task changes this file. */
  confidence: number;
  symbols: RankedSymbol[];
  /** What each signal added to the score; present when debug scores were asked for. */
  scores?: Record<string, number>;
}

/** A test file that bears on the targets. */
export interface RelatedTest extends ContextCandidate {
  confidence: number;
  cases: { name: string; startLine: number }[];
}

/** A command to suggest. Firstread never runs it. */
export interface ValidationCommand {
  /** Quoted for a POSIX shell. */
  command: string;
  /** Relative to the root; `.` for the root. */
  cwd: string;
  reason: string;
}

/** Something to mind before editing. */
export interface Risk {
  code: string;
  message: string;
}

/** A project rule that bears on the task. */
export interface SelectedRule {
  text: string;
  path: string;
  line: number;
  score: number;
  tier: "critical" | "additional";
}

/** A remembered fact that bears on the task. */
export interface SelectedCard {
  id: string;
  text: string;
  paths: string[];
}

/** The named pack sizes, in tokens. */
export const PACK_BUDGETS = { brief: 2000, standard: 8000, deep: 24_000 } as const;

/** What a repository is, in at most 1,500 tokens. Lists are best first. */
export interface RepoSummary {
  schemaVersion: 1;
  /** From the README or a manifest. */
  description?: string;
  files: number;
  /** Of source files. */
  languages: { name: string; files: number }[];
  /** The frameworks, databases and test runners that its manifests name. */
  stack: string[];
  packages: { path: string; files: number }[];
  /** Where its source lies. */
  folders: { path: string; files: number }[];
  entryPoints: string[];
  routes: { route: string; path: string; line: number }[];
  models: { name: string; path: string }[];
  /** How to run and test it. */
  commands: ValidationCommand[];
  /** How many more entries each list has. */
  omitted: Record<
    "languages" | "packages" | "folders" | "entryPoints" | "routes" | "models" | "commands",
    number
  >;
  diagnostics: Diagnostic[];
}

/** What to read first and how to validate. Lists are best first. */
export interface Plan {
  schemaVersion: 1;
  /** A digest of the task; it does not reveal the text. */
  taskId: string;
  taskType: TaskType;
  /** The probability that the first target is right. */
  confidence: number;
  targetFiles: TargetFile[];
  relatedTests: RelatedTest[];
  docs: ContextCandidate[];
  neighbors: ContextCandidate[];
  /** Files that usually change along with the targets; for a task that adds something "like X", first those that know X. */
  companions: ContextCandidate[];
  commands: ValidationCommand[];
  risks: Risk[];
  rules: SelectedRule[];
  memory: SelectedCard[];
  diagnostics: Diagnostic[];
  /** Present when the task asks about the repository as a whole. */
  overview?: RepoSummary;
  packOptions: { budget: keyof typeof PACK_BUDGETS; maxTokens: number }[];
}

/** How to plan. */
export interface PlanOptions {
  /** Overrides the detected task type. */
  mode?: TaskType;
  /** Files or folders that must be among the targets; relative to the root, or absolute. */
  paths?: string[];
  /** Keep the files that differ from the last commit among the targets. */
  includeCurrentDiff?: boolean;
  /** How many targets; 10 by default. Files that were passed or named are kept beyond it. */
  limit?: number;
  debugScores?: boolean;
  /** Also match by meaning. Without embeddings, the plan is the usual one with a diagnostic. */
  semantic?: boolean;
}
