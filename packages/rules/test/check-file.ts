import { makeFolder } from "@firstread/testing";
import { stringify } from "yaml";
import { checkRules, loadChecks, loadRules } from "../src/index.js";

export const RULE = { file: "AGENTS.md", quote: "Mind the house style" };

/** A folder with one rule, and a check file: its text, or entries without their `id` and `rule`. */
export function project(checks, files = {}) {
  const entries = Array.isArray(checks) && checks.map((each, at) => ({ id: `c${at}`, rule: RULE, ...each }));
  return makeFolder({
    "AGENTS.md": "# Guide\n\n- Mind the\n  **house** style.\n",
    "firstread.checks.yml": entries ? stringify({ version: 1, checks: entries }) : checks,
    ...files,
  });
}

/** The first rule's outcome for some changes and events, with every diagnostic. */
export async function judgeIn(root, ...steps) {
  const { rules } = await loadRules(root, { userFiles: false });
  const checks = await loadChecks(root);
  const diagnostics = [...checks.diagnostics];
  const work = { changes: steps.filter((step) => step.status), events: steps.filter((step) => !step.status) };
  const outcomes = await checkRules(rules, work, { checks, onDiagnostic: (each) => diagnostics.push(each) });
  return { ...outcomes[0], outcomes, diagnostics };
}
