import type { Plan, TargetFile } from "@firstread/contracts";
import { printable } from "../escape.js";

/** The characters that one prompt's blocks may take together. */
export const PROMPT_BUDGET = 1950;

/** A file below this share of the first one's confidence is not worth the agent's attention. */
const TAIL_SHARE = 0.05;
const MAX_TARGETS = 5;
const LONGEST_REASON = 100;

/** A line, and when it gets its turn at the budget: lower goes first. */
type Line = [text: string, priority: number];

/** Whole lines, in their own order, as many as fit. A path or command is never cut. */
function fit(lines: Line[], budget: number): string[] {
  const kept = new Set<Line>();
  let left = budget;
  for (const line of [...lines].sort((a, b) => a[1] - b[1])) {
    const size = printable(line[0]).length + 1;
    if (size > left) continue;
    kept.add(line);
    left -= size;
  }
  return lines.filter((line) => kept.has(line)).map(([text]) => printable(text));
}

function targetLine({ path, symbols, reasons }: TargetFile, rank: number): Line {
  const places = symbols
    .slice(0, rank === 0 ? 3 : 2)
    .map(({ name, startLine, endLine }) => `${name} (lines ${startLine}-${endLine})`);
  const reason = rank < 3 ? reasons.find(({ text }) => text.length <= LONGEST_REASON)?.text : undefined;
  const line = `${rank + 1}. ${path}${places.length > 0 ? `: ${places.join(", ")}` : ""}${reason ? ` [${reason}]` : ""}`;
  return [line, rank < 3 ? 1 : 4];
}

function listLine(label: string, items: { path: string }[], count: number, priority: number): Line[] {
  const paths = items.slice(0, count).map(({ path }) => path);
  return paths.length > 0 ? [[`${label}: ${paths.join(", ")}`, priority]] : [];
}

/** The targets that the model is told about. */
export function shownTargets({ targetFiles }: Plan): TargetFile[] {
  const floor = (targetFiles[0]?.confidence ?? 0) * TAIL_SHARE;
  return targetFiles.slice(0, MAX_TARGETS).filter(({ confidence }, rank) => rank < 2 || confidence >= floor);
}

/** The memory cards that the model is told about. */
export const shownCards = ({ memory }: Plan): Plan["memory"] => memory.slice(0, 3);

/** What to read first and how to validate, in at most `budget` characters; empty when not even one file fits. */
export function planBlock(plan: Plan, budget: number, isPartial: boolean): string {
  const caveat = isPartial
    ? "its index is still being built, so files may be missing"
    : "a hint, so search on if it does not fit";
  const lines = fit(
    [
      [`Firstread suggests reading these first (${caveat}):`, 0],
      ...shownTargets(plan).map(targetLine),
      ...listLine("Tests", plan.relatedTests, 3, 2),
      ...listLine("May need to change too", plan.companions, 3, 6),
      ...plan.commands
        .slice(0, 2)
        .map(
          ({ command, cwd }, rank): Line => [
            `Validate${cwd === "." ? "" : ` in ${cwd}`}: ${command}`,
            rank === 0 ? 2 : 7,
          ],
        ),
      ...shownCards(plan).map(({ text }): Line => [`Remembered: ${text}`, 3]),
      ...plan.risks
        .filter(({ code }) => code !== "ambiguous_task")
        .slice(0, 2)
        .map(({ message }): Line => [`Note: ${message}`, 5]),
    ],
    budget,
  );
  return lines.some((line) => line.startsWith("1. ")) ? lines.join("\n") : "";
}

/** The plan's rules, critical ones first, in at most `budget` characters; empty when there are none. */
export function rulesBlock({ rules }: Pick<Plan, "rules">, budget: number): string {
  const items = rules.map(
    ({ text, path, line, tier }): Line => [`- ${text} (${path}:${line})`, tier === "critical" ? 1 : 2],
  );
  const lines = fit([["Project rules that bear on this task:", 0], ...items], budget);
  return lines.length > 1 ? lines.join("\n") : "";
}
