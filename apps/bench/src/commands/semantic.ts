import { join } from "node:path";
import { openSemanticSearch } from "@firstread/embeddings";
import { runSemantic, selectTasks, semanticPage, tasksOf } from "@firstread/eval/internal";
import { stateFolders } from "@firstread/store";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { readSuites, SAMPLE_OPTIONS, selectionOf } from "../suites.js";
import { WEIGHTS_OPTIONS, weightsOf } from "../weights.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench semantic`. */
export const command: Command = {
  operands: "SUITE...",
  options: {
    ...WORKPLACE_OPTIONS,
    ...SAMPLE_OPTIONS,
    model: { value: "NAME|FOLDER", summary: "The ONNX model; one that is missing is downloaded" },
    ...WEIGHTS_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const weights = weightsOf(call);
    const suites = readSuites(call.operands);
    const tasks = selectTasks(tasksOf(suites), selectionOf(call, suites));
    const settings = { modelsFolder: join(stateFolders().cache, "models"), model: call.value("model") };
    const report = await runSemantic(tasks, workplaceOf(call), weights, (vectorsFolder) =>
      openSemanticSearch({ ...settings, vectorsFolder }),
    );
    publish(report, semanticPage(report));
    return 0;
  },
};
