import type { Command, Option } from "../command.js";
import { format } from "./options.js";

const path = (summary: string): Option => ({ value: "PATH", repeats: true, summary });

function onCards<Name extends string>(name: Name, summary: string) {
  const description = "ID is a card's id, or enough of its first digits.";
  return { name: `memory ${name}`, operands: "ID...", summary, description, options: { format } } as const;
}

/** The `memory` and `feedback` commands. */
export const MEMORY_COMMANDS = [
  {
    name: "memory add",
    operands: "TEXT",
    summary: "Remember a fact for the plans that it bears on",
    description:
      "A card goes stale, and is not used, once a linked path changes. - reads TEXT from standard input.",
    options: { path: path("A file or folder that the fact is about"), format },
    examples: ['memory add "Billing tests need the seeded database" --path tests/billing/conftest.py'],
  },
  {
    name: "memory list",
    summary: "List the cards, with their review state and freshness",
    options: {
      review: {
        choices: ["approved", "derived", "pending", "rejected", "disabled"],
        repeats: true,
        summary: "Only cards in this state",
      },
      stale: { summary: "Only cards whose files have changed" },
      format,
    },
  },
  onCards("show", "Show cards in full"),
  onCards("approve", "Use cards, as true of their files today"),
  onCards("reject", "Mark cards as wrong, so that they are not proposed again"),
  onCards("disable", "Keep cards, but leave them out of plans"),
  onCards("remove", "Delete cards"),
  {
    name: "memory derive",
    summary: "Make cards from the repository's history and imports",
    options: { format },
  },
  {
    name: "memory export",
    summary: "Print every card as JSON",
    options: { format: { choices: ["json"], summary: "An export is always JSON" } },
    examples: ["memory export > cards.json"],
  },
  {
    name: "memory import",
    operands: "FILE",
    summary: "Add the cards of an export",
    description: "Cards keep their review state, so read someone else's file first. - reads standard input.",
    options: { format },
  },
  {
    name: "feedback record",
    operands: "[TASK]",
    summary: "Record what a task really used",
    description:
      "The hooks do this by themselves. TASK is planned to learn what is suggested for it, and is not stored.",
    options: {
      read: path("A file that was read"),
      edited: path("A file that was edited"),
      ran: { value: "COMMAND", repeats: true, summary: "A check that was run; its text is not stored" },
      outcome: { choices: ["passed", "failed", "unknown"], summary: "How the task ended (default: unknown)" },
      suggested: path("A file that was suggested, best first, in place of a new plan's"),
      format,
    },
    examples: ['feedback record "Totals are off" --edited src/tax.ts --ran "npm test" --outcome passed'],
  },
  {
    name: "feedback report",
    summary: "Compare suggestions with what agents used",
    options: { days: { value: "N", summary: "Only the last N days" }, format },
  },
  {
    name: "feedback on",
    summary: "Let feedback move this repository's rankings",
    options: { format },
  },
  {
    name: "feedback off",
    summary: "Rank without feedback, as by default",
    options: { format },
  },
  {
    name: "feedback reset",
    summary: "Delete this repository's feedback",
    options: { format },
  },
] as const satisfies Command[];
