import { summarizeCommands } from "@firstread/agents";
import { type Diagnostic, InputError } from "@firstread/contracts";
import { readFeedback, recordFeedback, reportFeedback } from "@firstread/memory";
import {
  feedbackFromUse,
  isFeedbackOn,
  proposeCard,
  resetFeedback,
  switchFeedback,
} from "@firstread/memory/internal";
import { counted, type Listing, renderListing } from "@firstread/report";
import { feedbackListing } from "@firstread/report/internal";
import type { Call } from "../command.js";
import { placeOf } from "../memory/place.js";
import { printResult } from "../output.js";
import { readTask } from "../task-arguments.js";
import { withRepo } from "../with-repo.js";

async function print(
  call: Call,
  fields: object,
  page: Listing,
  diagnostics: Diagnostic[] = [],
): Promise<number> {
  await printResult(call, { schemaVersion: 1, ...fields, diagnostics }, (_, options) =>
    renderListing(page, options),
  );
  return 0;
}

const line = (text: string): Listing => ({ summary: [[text]], sections: [] });

/** `firstread feedback record` */
export async function record(call: Call): Promise<number> {
  if (call.operands.length === 0 && !call.has("suggested")) {
    throw new InputError(
      "bad_usage",
      "Give the TASK, or with --suggested the files that were suggested for it.",
    );
  }
  if (!["read", "edited", "ran"].some((option) => call.has(option))) {
    throw new InputError("bad_usage", "Say what was used, with --read, --edited or --ran.");
  }
  const place = placeOf(call);
  const files = await place.files();
  const known = (option: string): string[] =>
    place.paths(option).map((path) => {
      if (files.some((file) => file.path === path)) return path;
      throw new InputError(
        "unknown_path",
        `--${option} ${JSON.stringify(path)} is not a file that \`firstread files\` lists. Leave it out.`,
      );
    });
  const use = {
    read: known("read"),
    edited: known("edited"),
    suggested: known("suggested"),
    ran: call.values("ran"),
    outcome:
      (["passed", "failed"] as const).find((name) => name === call.value("outcome")) ?? ("unknown" as const),
  };
  const task = call.operands.length > 0 ? await readTask(call) : undefined;
  const plan = task === undefined ? undefined : await withRepo(place.root, (repo) => repo.plan(task));
  const feedback = feedbackFromUse({ ...use, plan }, files, summarizeCommands);
  recordFeedback(place.folder, feedback);
  const proposed = proposeCard(place.folder, feedback, files)?.id;
  const proposal = proposed
    ? ` Card ${proposed} is proposed; see \`firstread memory show ${proposed}\`.`
    : "";
  return print(call, { feedback, proposed }, line(`Recorded.${proposal}`));
}

/** `firstread feedback report` */
export async function report(call: Call): Promise<number> {
  const { folder } = placeOf(call);
  const { feedback, diagnostics } = readFeedback(folder);
  const since = Date.now() - (call.count("days") ?? Number.POSITIVE_INFINITY) * 86_400_000;
  const result = {
    signal: isFeedbackOn(folder),
    ...reportFeedback(feedback.filter(({ time }) => time >= since)),
  };
  const none = line(
    "There is no feedback yet. The hooks record it, and so does `firstread feedback record`.",
  );
  return print(call, result, result.tasks > 0 ? feedbackListing(result) : none, diagnostics);
}

/** `firstread feedback on` and `off` */
export function turn(call: Call, signal: boolean): Promise<number> {
  switchFeedback(placeOf(call).folder, signal);
  const text = signal
    ? "Feedback now moves this repository's rankings."
    : "Feedback is still recorded, but moves no ranking.";
  return print(call, { signal }, line(text));
}

/** `firstread feedback reset` */
export function reset(call: Call): Promise<number> {
  const removedTasks = resetFeedback(placeOf(call).folder);
  return print(call, { removedTasks }, line(`Deleted the feedback of ${counted(removedTasks, "task")}.`));
}
