import { experimentPage, summarizeExperiment } from "@firstread/eval/internal";
import type { Command } from "../command.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { experimentOf, SESSION_OPTION } from "./common.js";

/** `firstread-bench experiment summarize`. */
export const command: Command = {
  operands: "",
  options: { ...SESSION_OPTION, ...REPORT_OPTIONS },
  async run(call) {
    const publish = publisherOf(call);
    const summary = await summarizeExperiment(experimentOf(call));
    publish(summary, experimentPage(summary));
    return 0;
  },
};
