import type { Listing } from "@firstread/report";
import type { RuleOutcome } from "@firstread/rules";
import type { OutcomeCounts } from "@firstread/rules/internal/tasks";

/** An outcome whose rule may since have been reworded or removed. */
type ShownOutcome = Omit<RuleOutcome, "text"> & { text: string | null };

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
