import type { Listing } from "../listing/listing.js";
import { counted } from "./parts.js";

type OutcomeCounts = Record<"followed" | "ignored" | "unknown" | "unmeasurable", number>;

/** An outcome whose rule may since have been reworded or removed. */
interface ShownOutcome {
  text: string | null;
  path: string;
  line: number;
  outcome: string;
  evidence: readonly { path: string; line: number; note: string }[];
}

/** The four counts in a phrase. */
export function countsPhrase({ followed, ignored, unknown, unmeasurable }: OutcomeCounts): string {
  return `${followed} followed, ${ignored} ignored, ${unknown} unknown, ${unmeasurable} unmeasurable`;
}

/** A rule's first line, for a list. */
export function ruleLine(text: string | null): string {
  return text?.split("\n")[0] ?? "(This rule has since changed.)";
}

/** The ignored and followed rules with the first evidence of each; or, `inFull`, with all, and the unknown rules too. */
export function outcomeSections(outcomes: readonly ShownOutcome[], inFull: boolean): Listing["sections"] {
  const section = (title: string, kept: ShownOutcome[]): Listing["sections"][number] => ({
    title,
    items: kept.map(({ text, path, line, evidence }) => ({
      line: [ruleLine(text), { aside: `${path}:${line}` }],
      details: evidence
        .slice(0, inFull ? undefined : 1)
        .map((each) => [{ literal: `${each.path}:${each.line}` }, each.note]),
    })),
  });
  const having = (wanted: string): ShownOutcome[] => outcomes.filter(({ outcome }) => outcome === wanted);
  const unknown = having("unknown").sort((first, second) => second.evidence.length - first.evidence.length);
  return [
    section("Ignored", having("ignored")),
    section("Followed", having("followed")),
    section("Unknown", inFull ? unknown : []),
  ];
}

/** The page for a working tree without reports. */
export const NO_REPORTS: Listing = {
  summary: [
    [
      "No task has been checked against rules in this working tree. That takes a rule file such as AGENTS.md, `firstread install`, and a task that changes files.",
    ],
  ],
  sections: [],
};

/** How the last task kept the rules, in short or with all the evidence. */
export function lastTaskListing(
  task:
    | {
        time: number;
        client: string;
        changedFiles: number;
        counts: OutcomeCounts;
        outcomes: readonly ShownOutcome[];
      }
    | undefined,
  inFull: boolean,
): Listing {
  if (!task) return NO_REPORTS;
  const when = new Date(task.time).toISOString().slice(0, 16).replace("T", " ");
  return {
    summary: [
      [`Last task: ${task.client}, ${when} UTC, ${counted(task.changedFiles, "file")} changed.`],
      [`Rules: ${countsPhrase(task.counts)}.`],
    ],
    sections: outcomeSections(task.outcomes, inFull),
  };
}
