// Every command, as data. queries.ts and local-commands.ts say what each one runs.
import type { Command, Option } from "./command.js";
import { CHECK_COMMANDS } from "./table/checks.js";
import { HOST_COMMANDS, INSTALL_COMMANDS } from "./table/clients.js";
import { MEMORY_COMMANDS } from "./table/memory.js";
import { QUERY_COMMANDS } from "./table/queries.js";
import { RULE_COMMANDS } from "./table/rules.js";
import { SIGNAL_COMMANDS } from "./table/signals.js";
import { UPKEEP_COMMANDS } from "./table/upkeep.js";

/** What every command takes. */
export const GLOBAL_OPTIONS: Record<string, Option> = {
  repo: { value: "DIR", summary: "The repository (default: the enclosing git root, else this folder)" },
  help: { short: "h", summary: "Show help" },
  version: { short: "V", summary: "Show the version" },
};

const BY_HEADING = {
  "Ask about a repository": QUERY_COMMANDS,
  "Check a change": CHECK_COMMANDS,
  "Set up": [...INSTALL_COMMANDS, ...UPKEEP_COMMANDS],
  "Project rules": RULE_COMMANDS,
  "Memory and feedback": MEMORY_COMMANDS,
  "Optional signals": SIGNAL_COMMANDS,
  "Started by a coding agent": HOST_COMMANDS,
};

/** Every command's name. A command that nothing runs does not compile. */
export type CommandName = (typeof BY_HEADING)[keyof typeof BY_HEADING][number]["name"];

/** The commands, in the order that help lists them. */
export const COMMANDS: Command[] = Object.entries(BY_HEADING).flatMap(([heading, commands]) =>
  commands.map((command) => ({ ...command, heading })),
);
