// Tracing counts the whole list before and after every stage. To keep that cheap, a stage says what
// kind of change it makes and only the change is measured; in a pipeline, a stage starts from the
// figure that the one before it ended with.
import { activeSerializer, CODE_POINTS_PER_TOKEN, count, isHeuristic } from "./counting.js";
import { droppedIds } from "./dropped-ids.js";
import { checkRecords } from "./options.js";
import type { Rec } from "./records.js";
import { jsonLength, memberLength } from "./text/python-json.js";
import { currentTrace } from "./trace.js";

/** A stage keeps some records in order, reorders them, keeps some fields of each, or sets one field of each. */
type Change = "filter" | "reorder" | "project" | { sets: string };

/** A list's size: its tokens, and under the built-in counting the length of its canonical text. */
export interface Size {
  tokens: number;
  length?: number;
}

type List = readonly object[];

let baton: { size: Size | undefined } | undefined;

function sizeOfLength(length: number): Size {
  return { tokens: Math.ceil(length / CODE_POINTS_PER_TOKEN), length };
}

function measure(records: List): Size {
  return isHeuristic() && !activeSerializer()
    ? sizeOfLength(jsonLength(records))
    : { tokens: count(records) };
}

function lengthAfterFilter(input: List, output: List, before: number): number {
  if (output.length * 2 <= input.length) return jsonLength(output);
  let [length, kept] = [before, 0];
  for (const record of input) {
    if (record === output[kept]) kept++;
    else length -= jsonLength(record) + 2;
  }
  return length;
}

function isPlain(record: object): boolean {
  return Object.getPrototypeOf(record) === Object.prototype;
}

function growth(old: Rec, now: Rec, change: "project" | { sets: string }): number {
  if (old === now) return 0;
  const keys = Object.keys(old);
  const isEmptied = change === "project" && Object.keys(now).length === 0;
  if (keys.length === 0 || isEmptied || !isPlain(old)) return jsonLength(now) - jsonLength(old);
  if (change === "project") {
    return keys.reduce((sum, key) => (Object.hasOwn(now, key) ? sum : sum - memberLength(key, old[key])), 0);
  }
  const { sets } = change;
  return memberLength(sets, now[sets]) - (keys.includes(sets) ? memberLength(sets, old[sets]) : 0);
}

function measureChange(input: List, output: List, change: Change, before: Size): Size {
  if (before.length === undefined) return measure(output);
  if (change === "reorder") return before;
  if (change === "filter") return sizeOfLength(lengthAfterFilter(input, output, before.length));
  let length = before.length;
  for (let at = 0; at < input.length; at++) length += growth(input[at] as Rec, output[at] as Rec, change);
  return sizeOfLength(length);
}

function keepsEveryId(input: List, output: List, change: Change, idField: string): boolean {
  return input.length === output.length && (typeof change === "string" || change.sets !== idField);
}

/** Runs a stage's work, and records it in the current trace. */
export function runStage<Output extends object>(
  stage: string,
  input: List,
  change: Change,
  work: () => Output[],
): Output[] {
  // Taken at once, so that a stage called from a tokenizer or key function never gets it.
  const handed = baton;
  baton = undefined;
  checkRecords(stage, input);
  const trace = currentTrace();
  if (!trace) return work();
  const before = handed?.size ?? measure(input);
  const output = work();
  const after = measureChange(input, output, change, before);
  if (handed) handed.size = after;
  const { idField } = trace;
  trace.entries.push({
    stage,
    inCount: input.length,
    outCount: output.length,
    tokensBefore: before.tokens,
    tokensAfter: after.tokens,
    droppedIds:
      idField === null || keepsEveryId(input, output, change, idField)
        ? []
        : droppedIds(input, output, idField),
  });
  return output;
}

/** Calls one built-in stage whose input has a known size, and leaves its output's size in its place. */
export function relay<Result>(known: { size: Size | undefined }, callStage: () => Result): Result {
  baton = known;
  try {
    return callStage();
  } finally {
    baton = undefined;
  }
}
