import type { ContextCandidate, Plan } from "@firstread/contracts";
import { codeSpan as code, escapeLineStart, escapeMarkdown, spellOutControls } from "../escape.js";

/** Text on one line that Markdown leaves as it is. Names that it sets in backticks stay code. */
function prose(text: string): string {
  const parts = spellOutControls(text.trim().replace(/\s+/g, " ")).split(/(?<!`)`([^`]+)`(?!`)/);
  return escapeLineStart(
    parts.map((part, at) => (at % 2 === 0 ? escapeMarkdown(part, "model") : code(part))).join(""),
  );
}

function percent(probability: number): string {
  return probability < 0.005 ? "under 1%" : `${Math.round(probability * 100)}%`;
}

function withReasons(head: string, { reasons }: ContextCandidate): string {
  return reasons.length === 0 ? head : `${head}: ${prose(reasons.map(({ text }) => text).join("; "))}`;
}

/** A titled list; nothing when it has no items. */
export function list(title: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [`${title}\n${items.map((item) => `- ${item}`).join("\n")}`];
}

/** The blocks of a plan, ending with its rules and memory. Its definitions appear later, as source. */
export function planBlocks(plan: Plan): string[] {
  const files = (candidates: readonly ContextCandidate[]): string[] =>
    candidates.map((candidate) => withReasons(code(candidate.path), candidate));
  const targets = plan.targetFiles.map(
    (target, at) =>
      `${at + 1}. ${withReasons(`${code(target.path)} (${percent(target.confidence)})`, target)}`,
  );
  const commands = plan.commands.map(
    ({ command, cwd }) => code(command) + (cwd === "." ? "" : ` in ${code(cwd)}`),
  );
  // The opening line says this one.
  const risks = plan.risks.filter(({ code }) => code !== "no_match");
  const warnings = plan.diagnostics.filter(({ severity }) => severity !== "info");
  return [
    "## Plan",
    targets.length === 0
      ? "Nothing in the repository matches this task. Name a file or function, or quote an error message."
      : `Task type: ${prose(plan.taskType.replace("_", " "))}. Read first:\n${targets.join("\n")}`,
    ...list("Related tests:", files(plan.relatedTests)),
    ...list("Docs:", files(plan.docs)),
    ...list("Nearby code:", files(plan.neighbors)),
    ...list("May need to change too:", files(plan.companions)),
    ...list("Validate:", commands),
    ...list(
      "Risks:",
      [...risks, ...warnings].map(({ message }) => prose(message)),
    ),
    ...list(
      "## Rules\n",
      plan.rules.map(({ text, path, line }) => `${prose(text)} (${code(`${path}:${line}`)})`),
    ),
    ...list(
      "## Remembered\n",
      plan.memory.map(({ text }) => prose(text)),
    ),
  ];
}
