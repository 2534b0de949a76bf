import type { Block, Page } from "@firstread/report";
import type { RuleFigures, RuleResults } from "../rules/measure-rules.js";
import { RULE_SETS, type RulesReport } from "../runs/rules.js";
import { estimateCell } from "./figures.js";

const TITLES = {
  held_out: "Held-out half",
  guides: "Contributor guides, also tuned on",
  tuning: "Tuning half",
};

const ROWS: [keyof RuleFigures, string][] = [
  ["recall", "Relevant rules selected in a quarter of the files' size"],
  ["recallOfFirstQuarter", "Relevant rules in the first quarter of the files (baseline)"],
  ["selectionPrecision", "Selected rules that are relevant, at a quarter"],
  ["recallAtDefault", "Relevant rules selected at the default budget"],
  ["precisionAtDefault", "Selected rules that are relevant, at the default budget"],
  ["criticalPrecision", "Critical rules that are relevant"],
  ["ignoredPrecision", "Precision of ignored"],
  ["followedPrecision", "Precision of followed"],
  ["definiteRules", "Rules that a diff can show, with a right definite outcome"],
  ["definiteCases", "Followed or ignored cases with a definite outcome"],
  ["ignoredRecall", "Breaches that are reported"],
];

function setBlocks(set: RuleResults["set"], results: RuleResults[], figures: RuleFigures): Block[] {
  const rows = ROWS.map(([name, label]) => [
    label,
    estimateCell(figures[name] ?? undefined),
    `${figures[name]?.count ?? 0}`,
  ]);
  const wrong = results.flatMap(({ repository, cases }) =>
    cases
      .filter(
        ({ label, outcome }) =>
          outcome === "unparsed" || ((outcome === "followed" || outcome === "ignored") && outcome !== label),
      )
      .map(({ rule, label, outcome }) => `${repository} ${rule}: labelled ${label}, but ${outcome}`),
  );
  const total = (list: "tasks" | "cases"): number =>
    results.reduce((sum, each) => sum + each[list].length, 0);
  return [
    { type: "heading", text: TITLES[set] },
    {
      type: "text",
      text: `${total("tasks")} tasks and ${total("cases")} cases from ${results.map(({ repository }) => repository).join(", ")}.`,
    },
    { type: "table", columns: ["Measure", "% (95% interval)", "Out of"], rows },
    ...(wrong.length > 0
      ? [
          {
            type: "details",
            title: "Wrong outcomes",
            blocks: [{ type: "list", items: wrong }],
          } satisfies Block,
        ]
      : []),
  ];
}

/** The figures of each set of labelled repositories. */
export function rulesPage({ figures, results }: RulesReport): Page {
  const blocks = RULE_SETS.flatMap((set) => {
    const own = figures[set];
    return own
      ? setBlocks(
          set,
          results.filter((each) => each.set === set),
          own,
        )
      : [];
  });
  return { title: "Selecting and checking rules", blocks };
}
