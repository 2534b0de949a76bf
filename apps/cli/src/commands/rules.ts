import { setFlagsFromString } from "node:v8";
import { InputError } from "@firstread/contracts";
import { counted, renderListing, renderRules } from "@firstread/report";
import { countsPhrase, outcomeSections } from "@firstread/report/internal";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { readPlanOptions, readTask } from "../task-arguments.js";
import { withRepo } from "../with-repo.js";

const SELECTION_OPTIONS = ["mode", "path", "budget"];

async function check(call: Call): Promise<number> {
  const stray =
    call.operands.length > 0
      ? "a task"
      : SELECTION_OPTIONS.filter((name) => call.has(name)).map((name) => `--${name}`)[0];
  if (stray)
    throw new InputError(
      "bad_usage",
      `\`rules --check\` judges the diff against all rules. Leave out ${stray}.`,
    );
  // Optimising a grammar would hold up the process's exit for longer than the whole check takes.
  setFlagsFromString("--liftoff-only");
  const result = await withRepo(call.value("repo"), (repo) => repo.checkRules({ base: call.value("base") }));
  const { changedFiles, counts, outcomes } = result;
  const summary = [[`${counted(changedFiles, "file")} changed. Rules: ${countsPhrase(counts)}.`]];
  if (changedFiles === 0 && !call.has("base"))
    summary.push(["To judge commits too, name the branch that they left with --base."]);
  const telling = outcomes.filter(({ evidence }) => evidence.length > 0);
  await printResult(call, result, (_, options) =>
    renderListing({ summary, sections: outcomeSections(telling, true) }, options),
  );
  return counts.ignored > 0 ? 1 : 0;
}

/** `firstread rules` */
export async function run(call: Call): Promise<number> {
  if (call.has("check")) return check(call);
  if (call.has("base"))
    throw new InputError("bad_usage", "--base goes with --check. Add that, or leave it out.");
  if (call.operands.length === 0)
    throw new InputError("bad_usage", "`rules` needs a TASK, or --check to judge the current diff.");
  const task = await readTask(call);
  const result = await withRepo(call.value("repo"), (repo) =>
    repo.rules(task, { ...readPlanOptions(call, repo.root), rules: { budget: call.count("budget") } }),
  );
  await printResult(call, result, renderRules);
  return 0;
}
