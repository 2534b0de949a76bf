import { randomUUID } from "node:crypto";
import { summarizeCommands } from "@firstread/agents";
import { type Diagnostic, InputError } from "@firstread/contracts";
import {
  type Feedback,
  type FeedbackCheck,
  type HashedFiles,
  readFeedback,
  recordFeedback,
  reportFeedback,
  type Share,
} from "@firstread/memory";
import {
  isCheck,
  isFeedbackOn,
  proposeCard,
  resetFeedback,
  switchFeedback,
} from "@firstread/memory/internal";
import { counted, type Listing, renderListing } from "@firstread/report";
import type { Call } from "../command.js";
import { type Place, placeOf } from "../memory/place.js";
import { printResult } from "../output.js";
import { readTask } from "../task-arguments.js";
import { withRepo } from "../with-repo.js";

/** As many as a hook shows an agent, so that both kinds of record can be summed. */
const SUGGESTED = { files: 5, tests: 3, commands: 2 };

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

/** Of a command's words, only those that name something in the repository are kept. */
function checksOf(command: string, files: HashedFiles): FeedbackCheck[] {
  const words = command.split(/[\s"']+/).map((word) => word.replace(/^\.\/|::.*$|\/$/g, ""));
  const paths = words.filter((word) =>
    files.some(({ path }) => path === word || path.startsWith(`${word}/`)),
  );
  const steps = summarizeCommands(command);
  const checks = steps.filter(isCheck);
  // The user says that this is a check, even where its program is unknown to us.
  return (checks.length > 0 ? checks : steps.slice(-1)).map(
    ({ class: kind, program, subcommand, digest }) => ({
      class: kind,
      program,
      subcommand,
      digest,
      // In `npm test`, "test" is not the folder of that name.
      paths: paths.filter((path) => path !== subcommand),
    }),
  );
}

async function suggestionsOf(
  call: Call,
  { root }: Place,
  given: string[],
): Promise<Pick<Feedback, "id" | "suggested">> {
  if (call.operands.length === 0) {
    return { id: randomUUID(), suggested: { files: given, tests: [], checks: [], confidence: 0.5 } };
  }
  const task = await readTask(call);
  const plan = await withRepo(root, (repo) => repo.plan(task));
  const suggested = {
    files: given.length > 0 ? given : plan.targetFiles.slice(0, SUGGESTED.files).map(({ path }) => path),
    tests: plan.relatedTests.slice(0, SUGGESTED.tests).map(({ path }) => path),
    checks: plan.commands.slice(0, SUGGESTED.commands).flatMap(({ command }) => checksOf(command, [])),
    confidence: plan.confidence,
  };
  return { id: plan.taskId, suggested };
}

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
  const used = {
    read: known("read"),
    edited: known("edited"),
    checks: call.values("ran").flatMap((command) => checksOf(command, files)),
  };
  const outcome = (["passed", "failed"] as const).find((name) => name === call.value("outcome")) ?? "unknown";
  const feedback: Feedback = {
    ...(await suggestionsOf(call, place, known("suggested"))),
    time: Date.now(),
    used,
    outcome,
  };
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
  const { passed, failed, unknown } = result.outcomes;
  const figure = (name: string, { count, total, value }: Share, meaning: string) => ({
    line: [
      `${name}:`,
      value === null ? "nothing to count" : `${Math.round(value * 100)}% (${count} of ${total} ${meaning})`,
    ],
  });
  const figures = [
    figure("Precision", result.precision, "suggested files were read or edited"),
    figure("Edit recall", result.editRecall, "edited files had been suggested"),
    figure("Hit@1", result.hitAt1, "tasks edited the first suggestion"),
    figure("Validation coverage", result.validationCoverage, "tasks ran a suggested check"),
  ];
  const missed = result.missed.map(({ path, tasks }) => ({
    line: [{ literal: path }, `in ${counted(tasks, "task")}`],
  }));
  const page = {
    summary: [
      [`${counted(result.tasks, "task")}: ${passed} passed, ${failed} failed, ${unknown} unknown.`],
      [`The ranking signal is ${result.signal ? "on" : "off"}.`],
    ],
    sections: [
      { title: "Suggestions against use", items: figures },
      { title: "Edited but not suggested", items: missed },
    ],
  };
  const none = line(
    "There is no feedback yet. The hooks record it, and so does `firstread feedback record`.",
  );
  return print(call, result, result.tasks > 0 ? page : none, diagnostics);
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
