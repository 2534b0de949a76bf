import { isDeepStrictEqual } from "node:util";
import { printable } from "@firstread/report";
import type { RuleOutcome } from "@firstread/rules";
import { saveReport, type TaskReport } from "@firstread/rules/internal/tasks";
import type { HookContext } from "../context.js";
import type { CheckedTask } from "./check-task.js";

const MAX_SHOWN = 3;
const LONGEST_RULE = 90;

function shortReport({ counts }: TaskReport, outcomes: RuleOutcome[]): string {
  const ignored = outcomes
    .filter(({ outcome }) => outcome === "ignored")
    // Rule files repeat themselves, and one breach should not fill the report.
    .filter(
      ({ evidence }, at, all) => all.findIndex((other) => isDeepStrictEqual(other.evidence, evidence)) === at,
    )
    .slice(0, MAX_SHOWN)
    .map(({ text, evidence: [first] }) => {
      const [statement = ""] = text.split("\n");
      const rule = statement.length > LONGEST_RULE ? `${statement.slice(0, LONGEST_RULE)}...` : statement;
      return printable(`Ignored: ${rule} (${first?.path}:${first?.line} ${first?.note})`);
    });
  const summary = `Firstread rules: ${counts.followed} followed, ${counts.ignored} ignored, ${counts.unknown} unknown. See \`firstread evidence\`.`;
  return [summary, ...ignored].join("\n");
}

/** Stores how a task kept the rules, and tells the user in a few lines. */
export function reportOnRules(
  { event, root, dataFolder, report }: HookContext,
  { time, changedFiles, outcomes }: CheckedTask,
): void {
  const isDefinite = outcomes.some(({ outcome }) => outcome === "followed" || outcome === "ignored");
  // A question and its answer are no task, and must not displace the last report.
  if (outcomes.length === 0 || (!isDefinite && changedFiles === 0)) return;
  const { client, conversation } = event;
  const saved = saveReport(
    dataFolder,
    { time, worktree: root, client, conversation, changedFiles },
    outcomes,
  );
  if (isDefinite) report(shortReport(saved, outcomes));
}
