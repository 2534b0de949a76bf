import type { Command } from "../command.js";
import { format } from "./options.js";

/** Checking a change, and the checks that enforce a project's rules. */
export const CHECK_COMMANDS = [
  {
    name: "check",
    summary: "Find what a change missed or broke: callers, siblings, companions and rules",
    description: "It runs nothing from the repository. The exit status is 1 if a finding is certain.",
    options: {
      base: { value: "REF", summary: "Also the commits since HEAD left this branch" },
      staged: { summary: "Only what is staged, as it is staged" },
      strict: { summary: "Exit 1 on a likely finding too" },
      format: { ...format, choices: ["text", "markdown", "json", "sarif"] },
    },
    examples: ["check", "check --staged", "check --base origin/main --format sarif"],
  },
  {
    name: "checks draft",
    summary: "Propose checks for the plain rules, and list the rules that are left",
    description: "It prints YAML for firstread.checks.yml, and writes nothing.",
    options: { format: { ...format, choices: ["text", "json"] } },
  },
  {
    name: "checks verify",
    summary: "Prove each check by its examples, and count its hits in the code as it stands",
    description: "The exit status is 1 if an example fails, or a check is stale or malformed.",
    options: { format },
  },
  {
    name: "checks list",
    summary: "Show the checks of firstread.checks.yml, and which are in force",
    options: { format },
  },
] as const satisfies Command[];
