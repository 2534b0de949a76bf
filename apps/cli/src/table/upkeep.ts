import type { Command } from "../command.js";
import { format } from "./options.js";

/** Looking after the index and the installation. */
export const UPKEEP_COMMANDS = [
  {
    name: "doctor",
    summary: "Check the set-up, the index and each client's entries",
    description: "Changes nothing. Exits 1 when a check fails.",
    options: { format },
  },
  {
    name: "serve",
    summary: "Keep the repository warm, so that commands and hooks answer quickly",
    description:
      "Runs until it is stopped. A coding agent's MCP server does the same, so use this without one.",
    options: {},
  },
  {
    name: "files",
    summary: "List the files that are indexed, and why others are skipped",
    description: "Files that an ignore file covers are not listed.",
    options: { format },
  },
  {
    name: "index",
    operands: "[PATH...]",
    summary: "Build or refresh the index ahead of the first query",
    description:
      "Each PATH is a repository, or a file in one. Queries keep the index current by themselves, so " +
      "this only saves the first one its wait.",
    options: { rebuild: { summary: "Discard the index and build it again" }, format },
    examples: ["index", "index ../api ../web"],
  },
  {
    name: "clean",
    summary: "Delete this repository's cached index",
    description: "The next query builds it again. Only the cache is deleted, never your own data.",
    options: { all: { summary: "Delete the cache of every repository" }, format },
  },
  {
    name: "completions",
    operands: "SHELL",
    summary: "Print the script that completes commands and options in a shell",
    description: "SHELL is bash, zsh, fish or powershell.",
    options: {},
    examples: [
      "completions bash >> ~/.bashrc",
      "completions fish > ~/.config/fish/completions/firstread.fish",
    ],
  },
] as const satisfies Command[];
