import { InputError } from "@firstread/contracts";
import { readSuite, type Suite } from "@firstread/eval";
import { describeProblem, type Selection } from "@firstread/eval/internal";
import type { Call, Option } from "./command.js";
import { note } from "./output.js";

/** The options that choose some of a suite's tasks. */
export const SAMPLE_OPTIONS: Record<string, Option> = {
  only: { value: "OWNER/NAME", summary: "Only this repository's tasks; may be repeated" },
  sample: { value: "N", summary: "Only N tasks, drawn at random" },
  seed: { value: "N", summary: "The seed of the sample (1)" },
};

/** {@link SAMPLE_OPTIONS}, for a command that can also run in parts. */
export const SELECTION_OPTIONS: Record<string, Option> = {
  ...SAMPLE_OPTIONS,
  shard: { value: "I/N", summary: "Only part I of N; join the reports with merge" },
};

/** Reads suites, and tells the user of each bad row. */
export function readSuites(paths: readonly string[]): Suite[] {
  const suites = paths.map(readSuite);
  for (const [at, { name, tasks, problems }] of suites.entries()) {
    for (const problem of problems) note(describeProblem(name, problem));
    if (tasks.length === 0) {
      throw new InputError(
        "no_tasks",
        `${paths[at]} has no usable row. Give JSON lines, as "mine" writes them.`,
      );
    }
    if (suites.findIndex((other) => other.name === name) !== at) {
      throw new InputError(
        "bad_call",
        `Two suites are called ${name}. Give each file once, under its own name.`,
      );
    }
  }
  return suites;
}

function shardOf(text: string): NonNullable<Selection["shard"]> {
  const [index = 0, count = 0] =
    text
      .match(/^(\d{1,6})\/(\d{1,6})$/)
      ?.slice(1)
      .map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(
    "bad_call",
    `--shard takes I/N with I from 1 to N, such as 2/4, not ${JSON.stringify(text)}.`,
  );
}

/** What {@link SELECTION_OPTIONS} ask for. */
export function selectionOf(call: Call, suites: readonly Suite[]): Selection {
  const repos = call.values("only").flatMap((list) => list.split(",").map((repo) => repo.trim()));
  const known = new Set(suites.flatMap(({ tasks }) => tasks.map(({ repo }) => repo.toLowerCase())));
  const stray = repos.find((repo) => !known.has(repo.toLowerCase()));
  if (stray !== undefined) {
    throw new InputError("bad_call", `No task is from ${JSON.stringify(stray)}. Give --only a row's "repo".`);
  }
  const [size, seed = 1, shard] = [call.count("sample"), call.count("seed", 0), call.value("shard")];
  return {
    ...(repos.length > 0 && { repos: repos.sort() }),
    ...(size !== undefined && { sample: { size, seed } }),
    ...(shard !== undefined && { shard: shardOf(shard) }),
  };
}
