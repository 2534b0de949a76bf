import type { ContextCandidate, Inspection, Reason } from "@firstread/contracts";
import { redactSecrets } from "@firstread/inventory";

/** These signals' reasons hold only fixed words, paths and the names of definitions. */
const PLAIN_SIGNALS = new Set([
  "call",
  "changelog",
  "co_change",
  "current_diff",
  "function",
  "history",
  "import",
  "memory",
  "namesake",
  "passed",
  "reach",
  "review_graph",
  "role",
  "semantic",
  "test_link",
  "together",
]);

/** What to say in place of a reason that quotes words. A signal that is in neither list is only named. */
const STAND_INS: Record<string, string> = {
  definition: "defines a name in the task",
  named: "named in the task",
  path: "its path matches the task",
  phrase: "has a phrase of the task",
  quote: "has text that the task quotes",
  reference: "uses a name in the task",
  scope: "in the scope of the task's title",
  stack: "in the stack trace",
  symbol_name: "its names match the task",
  text: "shares words with the task",
};

const MAX_TITLE = 200;

function withoutWords({ signal, text }: Reason): Reason {
  return PLAIN_SIGNALS.has(signal)
    ? { signal, text }
    : { signal, text: STAND_INS[signal] ?? signal.replaceAll("_", " ") };
}

/** A rule's code sample can be copied from the source. */
function statementOf(text: string): string {
  return text.split("\n", 1)[0] ?? "";
}

/**
 * Takes out what quotes the source or the task, since a page gets shared. With `task`, the task's first
 * line and the words that it matched are shown, redacted.
 */
export function sourceFree(inspection: Inspection, task: string | undefined): Inspection {
  const tell = task === undefined ? withoutWords : ({ signal, text }: Reason) => ({ signal, text });
  const clean = <Item extends ContextCandidate>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, reasons: item.reasons.map(tell) }));
  const { plan } = inspection;
  const title =
    task === undefined
      ? []
      : [
          ...(redactSecrets(task)
            .trim()
            .split(/[\r\n]/, 1)[0] ?? ""),
        ];
  return {
    ...inspection,
    ...(task !== undefined && {
      title: title.slice(0, MAX_TITLE).join("") + (title.length > MAX_TITLE ? "…" : ""),
    }),
    nearMisses: clean(inspection.nearMisses),
    plan: {
      ...plan,
      targetFiles: clean(plan.targetFiles),
      relatedTests: clean(plan.relatedTests),
      docs: clean(plan.docs),
      neighbors: clean(plan.neighbors),
      companions: clean(plan.companions),
      rules: plan.rules.map((rule) => ({ ...rule, text: statementOf(rule.text) })),
    },
  };
}
