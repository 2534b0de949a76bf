import { summarizeCommands } from "@firstread/agents";
import { classifyPath } from "@firstread/inventory";
import { insideRoot } from "../replay/editor.js";
import type { AgentTask } from "./suite.js";
import type { Step } from "./trace.js";

/** How an agent moved through the repository. */
interface Navigation {
  toolCalls: number;
  /** The repository's files that it opened, each once, in order. */
  opened: string[];
  /** Whether it ran tests after its last edit of code, and they did not visibly fail. */
  validated: boolean;
  /** What it spent before it first opened an expected file; absent if it never did. */
  firstRelevant?: { toolCalls: number; seconds: number };
}

/** The files of `known` that a text names, each once, in order. */
export function namedFiles(text: string, known: ReadonlySet<string>): string[] {
  const names = text.split(/[`"\n]/).flatMap((part) => (known.has(part) ? part : part.split(/[\s,]+/)));
  const paths = names.map((name) =>
    known.has(name) ? name : name.replace(/^[([]+|(?::\d.*|[)\].:;]+)$/g, ""),
  );
  return [...new Set(paths.filter((path) => known.has(path)))];
}

/** Reads a run's steps. `known` holds the files that were there at the start, in the folder `root`. */
export function navigationOf(
  steps: readonly Step[],
  { expectedFiles, successCommand }: Pick<AgentTask, "expectedFiles" | "successCommand">,
  root: string,
  known: ReadonlySet<string>,
): Navigation {
  const inRepo = (files: readonly { path: string }[]): string[] =>
    files.flatMap(({ path }) => insideRoot(root, path) ?? []).filter((path) => known.has(path));
  const reads = steps.map((step) => inRepo(step.reads));
  const first = reads.findIndex((paths) => paths.some((path) => expectedFiles.includes(path)));

  const isCode = (path: string): boolean =>
    expectedFiles.includes(path) || ["source", "test"].includes(classifyPath(path).role);
  const lastEdit = steps.findLastIndex((step) => inRepo(step.edits).some(isCode));
  // A project's check may be a script that no vocabulary knows, but then the task's own command names it.
  const check = summarizeCommands(successCommand ?? "").at(-1);
  const checks = steps.slice(Math.max(lastEdit, 0)).flatMap(({ commands, failed }) =>
    commands
      .filter(({ summary, operands }) => {
        const isTasksOwn =
          summary.digest === check?.digest &&
          operands.every((operand) => successCommand?.includes(insideRoot(root, operand) ?? operand));
        return summary.class === "test" || (isTasksOwn && ["run", "other"].includes(summary.class));
      })
      .map(({ exitCode }) => (exitCode === undefined ? !failed : exitCode === 0)),
  );

  return {
    toolCalls: steps.length,
    opened: [...new Set(reads.flat())],
    validated: checks.at(-1) === true,
    ...(first >= 0 && { firstRelevant: { toolCalls: first, seconds: steps[first]?.seconds ?? 0 } }),
  };
}
