import type { Listing } from "../listing/listing.js";
import { counted } from "./parts.js";
import { NO_REPORTS, ruleLine } from "./rule-outcomes.js";

interface Tally extends Record<"tasks" | "followed" | "ignored" | "unknown", number> {
  compliance: number | null;
}

interface RuleStats {
  total: Tally;
  clients: readonly (Tally & { client: string })[];
  days: readonly (Tally & { day: string })[];
  rules: readonly { text: string | null; path: string; line: number; followed: number; ignored: number }[];
}

const DAYS_SHOWN = 14;
const RULES_SHOWN = 10;

function phrase({ tasks, followed, ignored, unknown, compliance }: Tally): string {
  const share = compliance === null ? "" : ` (${Math.round(compliance * 100)}% of definite outcomes)`;
  return `${counted(tasks, "task")}: ${followed} followed${share}, ${ignored} ignored, ${unknown} unknown`;
}

/** How well the rules were kept over many tasks. */
export function statsListing(summary: RuleStats): Listing {
  if (summary.total.tasks === 0) return NO_REPORTS;
  const ignored = summary.rules.filter((rule) => rule.ignored > 0);
  return {
    summary: [[`Rules in ${phrase(summary.total)}.`]],
    sections: [
      {
        title: "By client",
        items: summary.clients.map((each) => ({ line: [{ literal: each.client }, phrase(each)] })),
      },
      {
        title: "By day",
        items: summary.days
          .slice(-DAYS_SHOWN)
          .map((each) => ({ line: [{ literal: each.day }, phrase(each)] })),
        omitted: Math.max(0, summary.days.length - DAYS_SHOWN),
      },
      {
        title: "Most often ignored",
        items: ignored.slice(0, RULES_SHOWN).map((rule) => ({
          line: [
            `${rule.ignored} of ${rule.ignored + rule.followed}:`,
            ruleLine(rule.text),
            { aside: `${rule.path}:${rule.line}` },
          ],
        })),
        omitted: Math.max(0, ignored.length - RULES_SHOWN),
      },
    ],
  };
}
