import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openSemanticSearch } from "@firstread/embeddings";
import { obtainClone } from "@firstread/eval";
import {
  exportRuleFiles,
  measureRules,
  type RuleFigures,
  type RuleResults,
  readRuleLabels,
  ruleFigures,
} from "@firstread/eval/internal";
import type { Block, Page } from "@firstread/report";
import type { Command } from "../command.js";
import { estimateCell } from "../figures.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { BUILT_IN_LABELS, ruleSystem } from "../rule-system.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

const SETS = ["held_out", "guides", "tuning"] as const;
const TITLES = {
  held_out: "Held-out half",
  guides: "Contributor guides, also tuned on",
  tuning: "Tuning half",
};

const ROWS: [keyof RuleFigures, string, target?: string][] = [
  ["recall", "Relevant rules selected in a quarter of the files' size", "90"],
  ["recallOfFirstQuarter", "Relevant rules in the first quarter of the files (baseline)"],
  ["recallAtDefault", "Relevant rules selected at the default budget"],
  ["selectionPrecision", "Selected rules that are relevant, at a quarter"],
  ["ignoredPrecision", "Precision of ignored", "95"],
  ["followedPrecision", "Precision of followed", "95"],
  ["definiteRules", "Rules that a diff can show, with a right definite outcome", "50"],
  ["definiteCases", "Followed or ignored cases with a definite outcome"],
  ["ignoredRecall", "Breaches that are reported"],
];

function setBlocks(set: RuleResults["set"], results: RuleResults[], figures: RuleFigures): Block[] {
  const rows = ROWS.map(([name, label, target = ""]) => [
    label,
    estimateCell(figures[name] ?? undefined),
    `${figures[name]?.count ?? 0}`,
    target,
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
    { type: "table", columns: ["Measure", "% (95% interval)", "Out of", "Target"], rows },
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

/** `firstread-bench rules`. */
export const command: Command = {
  operands: "[LABELS]",
  options: {
    set: { choices: SETS, summary: "Only these repositories (all sets)" },
    model: { value: "DIR", summary: "Also select by meaning, with the ONNX model in this folder" },
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const sets = SETS.filter((set) => !call.has("set") || call.values("set").includes(set));
    const labelled = readRuleLabels(call.operands[0] ?? BUILT_IN_LABELS).filter(({ set }) =>
      sets.includes(set),
    );
    const { work, clones } = workplaceOf(call);
    const results: RuleResults[] = [];
    for (const labels of labelled) {
      const clone = await obtainClone(labels.repository, clones);
      const folder = mkdtempSync(join(work, "rules-"));
      const model = call.value("model");
      const search = model
        ? openSemanticSearch({ vectorsFolder: join(work, "rule-vectors"), model })
        : undefined;
      try {
        await exportRuleFiles(clone, labels, folder);
        results.push(await measureRules(labels, ruleSystem(folder, search)));
      } finally {
        await search?.close();
        rmSync(folder, { recursive: true, force: true });
      }
    }
    const parts = sets
      .map((set) => ({ set, own: results.filter((each) => each.set === set) }))
      .filter(({ own }) => own.length > 0)
      .map(({ set, own }) => ({ set, own, figures: ruleFigures(own) }));
    const page: Page = {
      title: "Selecting and checking rules",
      blocks: parts.flatMap(({ set, own, figures }) => setBlocks(set, own, figures)),
    };
    publish(
      {
        schemaVersion: 1,
        figures: Object.fromEntries(parts.map(({ set, figures }) => [set, figures])),
        results,
      },
      page,
    );
    return 0;
  },
};
