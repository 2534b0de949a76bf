import { InputError } from "@firstread/contracts";
import {
  conversationsPage,
  type ModelFor,
  readConversationRows,
  readOwnTranscript,
  replayAll,
  reportOn,
  trainOnConversations,
} from "@firstread/eval/internal";
import { resolveRoot } from "@firstread/inventory";
import type { Command } from "../command.js";
import { writeResult } from "../output.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** `firstread-bench conversations`. */
export const command: Command = {
  operands: "[ROWS...]",
  options: {
    transcript: { value: "FILE", summary: "A transcript of your own, from Claude Code; may be repeated" },
    repo: { value: "DIR", summary: "The repository of those transcripts (the enclosing git root)" },
    only: { value: "OWNER/NAME", summary: "Only the rows of this repository; may be repeated" },
    every: { value: "N", summary: "Only every Nth row" },
    plan: { choices: ["auto", "always"], summary: "As the setting of that name (auto)" },
    train: {
      value: "FILE",
      summary: "Write a newly fitted model, and measure each repository with one fitted to the others",
    },
    timeline: { summary: "Show each turn, with its prompt (the default for --transcript)" },
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const place = workplaceOf(call);
    const [only, every = 1] = [call.values("only"), call.count("every")];
    const rows = call.operands
      .flatMap((path) => readConversationRows(path, place.clones))
      .filter(({ repo }, at) => at % every === 0 && (only.length === 0 || only.includes(repo)));
    const own = call
      .values("transcript")
      .map((path) => readOwnTranscript(path, resolveRoot(call.value("repo"))));
    const conversations = [...rows, ...(await Promise.all(own))];
    if (conversations.length === 0)
      throw new InputError(
        "no_tasks",
        "There is no conversation to replay. Name a file of rows, or give --transcript.",
      );

    let modelFor: ModelFor = () => undefined;
    const modelFile = call.value("train");
    if (modelFile !== undefined) {
      const { model, folds } = await trainOnConversations(conversations, place);
      writeResult(modelFile, `${JSON.stringify(model, null, 2)}\n`);
      modelFor = (repo) => folds[repo] ?? model;
    }
    const plan = call.value("plan") === "always" ? "always" : "auto";
    const report = reportOn(
      await replayAll(conversations, place, { modelFor, plan }),
      call.has("timeline") || own.length > 0,
    );
    publish(report, conversationsPage(report));
    return 0;
  },
};
