import { describeTool } from "@firstread/agents";
import { amountFigure, type Figure } from "../agents/summarize.js";
import { type Estimate, mean, percentile, shareEstimate } from "../metrics/intervals.js";
import { Bill } from "./bill.js";
import { insideRoot, toolCalls } from "./editor.js";
import { type ChatMessage, readRecording, textOf } from "./recording.js";

/** What a recorded agent spent up to some point. */
interface Spent {
  toolCalls: number;
  /** What those calls, their results and the agent's words added to the conversation. */
  addedTokens: number;
  /** The input of every request so far, added up, as if nothing were cached. */
  inputTokens: number;
}

/** A recorded run, up to its first look at a file of the real fix. */
interface FirstRead {
  whole: Spent;
  /** The first such file that it opened, and what it had spent before that call; absent if it opened none. */
  first?: Spent & { path: string };
}

/** Finds where an OpenHands recording first opened one of `goldFiles`: by its editor, or by a shell command that prints it. */
export function measureFirstRead(
  path: string,
  goldFiles: readonly string[],
  countTokens: (text: string) => number,
): FirstRead {
  const recording = readRecording(path);
  const { messages, root } = recording;
  const requests = [...messages.keys()].filter((at) => messages[at]?.role === "assistant");
  const uncached = (lists: readonly ChatMessage[][]): number => {
    const bill = new Bill({ read: 1, write: 1 }, countTokens);
    for (const list of lists) bill.charge(list, []);
    return bill.total;
  };
  const spentBefore = (end: number): Spent => ({
    toolCalls: messages.slice(0, end).filter(({ role }) => role === "tool").length,
    addedTokens: uncached([messages.slice(requests[0], end)]),
    inputTokens: uncached(requests.filter((at) => at < end).map((at) => messages.slice(0, at))),
  });

  const whole = spentBefore(messages.length);
  // The shell keeps its folder between calls, and each result says where it is.
  let folder = root;
  for (const { at, name, input } of toolCalls(recording)) {
    const output = textOf(messages[at] ?? { role: "tool" });
    const failed = name === "str_replace_editor" && output.startsWith("ERROR");
    const { reads } = describeTool({ name, input: { ...input, workdir: folder }, output, failed });
    const found = reads
      .map((read) => insideRoot(root, read.path))
      .find((each) => each && goldFiles.includes(each));
    if (found)
      return { whole, first: { path: found, ...spentBefore(requests.findLast((each) => each < at) ?? 0) } };
    folder = /^\[Current working directory: (.*)\]$/m.exec(output)?.[1] ?? folder;
  }
  return { whole };
}

/** A recorded run, beside the plan that Firstread makes for its task. */
export interface FirstReadRun extends FirstRead {
  id: string;
  goldFiles: string[];
  /** The plan's target files, best first. */
  planned: string[];
}

/** What agents spent before the fix's first file, and how often the plan had it. */
export interface FirstReadSummary {
  /** Over the runs that opened such a file. */
  spent: { measure: keyof Spent; mean: Figure; median: number; p90: number; wholeMean: number }[];
  opened: Estimate;
  thatFileFirst?: Estimate;
  thatFileInThree?: Estimate;
  /** Over all runs. */
  anyFileInThree: Estimate;
}

/** Sums up at least one run. */
export function summarizeFirstReads(runs: readonly FirstReadRun[]): FirstReadSummary {
  const found = runs.flatMap(({ first, whole, planned }) => (first ? { first, whole, planned } : []));
  const thatFileIn = (count: number): Estimate | undefined =>
    found.length === 0
      ? undefined
      : shareEstimate(
          found.map(({ first, planned }) => Number(planned.slice(0, count).includes(first.path))),
        );
  const measures = found.length === 0 ? [] : (["toolCalls", "addedTokens", "inputTokens"] as const);
  return {
    spent: measures.map((measure) => {
      const values = found.map(({ first }) => first[measure]);
      const wholeMean = mean(found.map(({ whole }) => whole[measure]));
      return {
        measure,
        mean: amountFigure(values),
        median: percentile(values, 0.5),
        p90: percentile(values, 0.9),
        wholeMean,
      };
    }),
    opened: shareEstimate(runs.map(({ first }) => Number(first !== undefined))),
    thatFileFirst: thatFileIn(1),
    thatFileInThree: thatFileIn(3),
    anyFileInThree: shareEstimate(
      runs.map(({ planned, goldFiles }) =>
        Number(planned.slice(0, 3).some((path) => goldFiles.includes(path))),
      ),
    ),
  };
}
