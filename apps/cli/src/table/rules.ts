import { TASK_TYPES } from "@firstread/contracts";
import type { Command, Option } from "../command.js";
import { format, semanticOptions } from "./options.js";

const client: Option = { value: "NAME", summary: "Only the tasks of this client (default: all)" };

/** Selecting, checking and sharing a project's rules. */
export const RULE_COMMANDS = [
  {
    name: "rules",
    operands: "[TASK]",
    summary: "Select the project rules that bear on a task, or check the diff against them",
    description: "With --check there is no TASK, and the exit status is 1 if a rule is ignored.",
    options: {
      mode: { choices: TASK_TYPES, summary: "The kind of task (default: detected)" },
      path: { value: "PATH", repeats: true, summary: "A file or folder that the task touches" },
      diff: { summary: "The task touches the files with uncommitted changes" },
      budget: { value: "TOKENS", summary: "How much the rules may take (default: 500)" },
      ...semanticOptions,
      check: { summary: "Judge the uncommitted changes against all rules" },
      base: { value: "REF", summary: "With --check, also the commits since HEAD left this branch" },
      format,
    },
    examples: ['rules "Add a retry limit to the HTTP client"', "rules --check --base origin/main"],
  },
  {
    name: "report",
    summary: "Show how the last task in this working tree kept the rules",
    options: { client, format },
  },
  {
    name: "evidence",
    summary: "Show all the evidence behind the last report",
    options: { client, format },
  },
  {
    name: "stats",
    summary: "Show what the hooks said and whether it was used, and how the rules were kept",
    options: { last: { value: "N", summary: "Only the latest tasks (default: all)" }, client, format },
  },
  {
    name: "sync",
    summary: "Give every agent the same rules and MCP servers, with Ruler",
    description:
      "Ruler overwrites AGENTS.md and CLAUDE.md from the files in .ruler/, so their rules are moved there first.",
    options: {
      rules: { summary: "Sync rules and servers (required)" },
      agents: { value: "LIST", repeats: true, summary: "Ruler's agents (default: claude,codex,antigravity)" },
      "dry-run": { summary: "Say what would change, and change nothing" },
      force: { summary: "Replace linked rule files, and our own entry in ruler.toml" },
      yes: { short: "y", summary: "Install Ruler without asking, if it is missing" },
      "no-import-codex-mcp": { summary: "Leave out the servers of Codex's config.toml" },
      format,
    },
    examples: ["sync --rules --dry-run", "sync --rules --agents claude,cursor --yes"],
  },
] as const satisfies Command[];
