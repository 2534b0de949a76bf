import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openSemanticSearch } from "@firstread/embeddings";
import { RULE_SETS, readRuleLabels, rulesPage, runRules } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** The labels that ship with the program. */
const BUILT_IN_LABELS = fileURLToPath(new URL("../dist/labels/rules", import.meta.url));

/** `firstread-bench rules`. */
export const command: Command = {
  operands: "[LABELS]",
  options: {
    set: { choices: RULE_SETS, summary: "Only these repositories (all sets)" },
    checks: { value: "DIR", summary: "Also run the check files in this folder, named OWNER__NAME.yml" },
    model: { value: "DIR", summary: "Also select by meaning, with the ONNX model in this folder" },
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const sets = RULE_SETS.filter((set) => !call.has("set") || call.values("set").includes(set));
    const labelled = readRuleLabels(call.operands[0] ?? BUILT_IN_LABELS).filter(({ set }) =>
      sets.includes(set),
    );
    const place = workplaceOf(call);
    const model = call.value("model");
    const vectorsFolder = join(place.work, "rule-vectors");
    const report = await runRules(
      labelled,
      place,
      () => (model ? openSemanticSearch({ vectorsFolder, model }) : undefined),
      call.value("checks"),
    );
    publish(report, rulesPage(report));
    return 0;
  },
};
