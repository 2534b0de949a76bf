import type { TaskType } from "@firstread/contracts";
import type { CheckBody } from "../typed/spec.js";
import type { ChangedFile } from "./changed-file.js";
import type { Clause } from "./reading/clauses.js";
import type { Limits } from "./reading/limits.js";
import type { Evidence, WorkEvent } from "./work.js";

/** An event with its command line summarized. */
export type Action = Exclude<WorkEvent, string>;

/** The work, as one rule's checks see it. */
export interface View {
  /** The agent's changes that lie in the rule's scope and in the clause's limits. */
  files: ChangedFile[];
  /** The agent's changes anywhere. */
  allFiles: ChangedFile[];
  /** Files that changed before the task, or perhaps by a git operation. */
  doubtfulPaths: string[];
  actions: Action[];
  earlierActions: Action[];
  /** Of the commits that are surely the agent's. */
  commitMessages: readonly string[];
  taskType: TaskType | undefined;
  /** The language family that the rule's file is mostly about, if it tells. */
  mainLanguage(): string | undefined;
  /** Whether a path lies in the rule's scope. */
  governs(path: string): boolean;
  /** A test for paths as the rule names them. */
  pathTest(names: readonly string[]): Promise<(path: string) => boolean>;
  /** Evidence that has no place in a file, given at the rule's own. */
  atRule(note: string): Evidence;
}

/** What one check found. `doubtful` is a possible breach, and `unrelated` means that the work never came near. */
export interface Finding {
  verdict: "followed" | "ignored" | "doubtful" | "unrelated";
  evidence: Evidence[];
}

/** The check for one clause of a rule. */
export interface Check {
  limits: Limits;
  /** The code that keeps it is rare enough to show that the rule applied, wherever its heading points. */
  showsItsSubject?: boolean;
  /** The same demand as an entry of a check file would put it, where one can. */
  typed?: CheckBody;
  run(view: View): Finding | Promise<Finding>;
}

/** Recognises one kind of rule, and makes its check. */
export type Checker = (clause: Clause) => Check | undefined;

/** The finding for work that never came near a rule's subject. */
export const UNRELATED: Finding = { verdict: "unrelated", evidence: [] };

/** A finding with its evidence. Pass a list whole: spread, a long one overflows the stack. */
export function found(verdict: Finding["verdict"], ...evidence: (Evidence | Evidence[])[]): Finding {
  return { verdict, evidence: evidence.flat() };
}

/** The check, for a demand that is only met in full once each of some paths has changed too. */
export function alsoChanging(check: Check, paths: string[]): Check {
  return {
    ...check,
    async run(view) {
      const finding = await check.run(view);
      const tests = await Promise.all(paths.map((path) => view.pathTest([path])));
      const isWhole = tests.every((matches) => view.allFiles.some(({ path }) => matches(path)));
      return finding.verdict === "followed" && !isWhole ? { ...finding, verdict: "doubtful" } : finding;
    },
  };
}

/** Whether a style rule surely holds for a file. One that names no language is for the project's main one. */
export function isInStyledLanguage({ family }: ChangedFile, { languages }: Limits, view: View): boolean {
  return languages.length > 0 || family === (view.mainLanguage() ?? family);
}

/** Evidence at a file's first new line. */
export function atFile(file: ChangedFile, note: string): Evidence {
  return { path: file.path, line: (file.addedCode[0] ?? file.added[0])?.line ?? 1, note };
}
