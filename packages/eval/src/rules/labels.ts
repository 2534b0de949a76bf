import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, type TaskType } from "@firstread/contracts";
import { isRecord, parseJson, readText } from "../read-text.js";

/** A task, and the rules that bear on it. A rule is `PATH:LINE`; any rule of a group stands for the group. */
export interface RuleTask {
  task: string;
  files: string[];
  relevant: string[][];
}

/** Some work, and how it keeps one rule. With `neither`, any definite outcome is wrong. */
export interface RuleCase {
  rule: string;
  label: "followed" | "ignored" | "neither";
  changes: { path: string; status: "added" | "modified" | "deleted"; before?: string; after?: string }[];
  /** A string is a shell command. */
  events: (string | { type: "read" | "edit"; path: string })[];
  taskType?: TaskType;
}

/** The labels for one repository's rule files at one commit. */
export interface RuleLabels {
  repository: string;
  commit: string;
  /** `held_out` must not guide changes. `guides` are written for people, not for agents. */
  set: "tuning" | "held_out" | "guides";
  /** Files to read as if the root's AGENTS.md imported them. */
  imports?: string[];
  tasks: RuleTask[];
  cases: RuleCase[];
}

const isText = (value: unknown): value is string => typeof value === "string";
const isPlace = (value: unknown): boolean => isText(value) && /.:\d+$/.test(value);
const isList = (value: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);
const hasPath = (value: unknown): boolean => isRecord(value) && isText(value.path);

type Row = Record<string, unknown>;

const isHead = (row: Row): boolean =>
  row.schemaVersion === 1 &&
  isText(row.repository) &&
  /^[0-9a-f]{40,64}$/.test(`${row.commit}`) &&
  /^(?:tuning|held_out|guides)$/.test(`${row.set}`) &&
  isList(row.imports ?? [], isText);
const isTask = (row: Row): boolean =>
  row.kind === "task" &&
  isText(row.task) &&
  isList(row.files, isText) &&
  isList(row.relevant, (group) => isList(group, isPlace));
const isCase = (row: Row): boolean =>
  row.kind === "case" &&
  isPlace(row.rule) &&
  /^(?:followed|ignored|neither)$/.test(`${row.label}`) &&
  isList(row.changes, hasPath) &&
  isList(row.events, (event) => isText(event) || hasPath(event));

function readFile(path: string): RuleLabels {
  const lines = readText(path, "label file")
    .split("\n")
    .map((text, at) => ({ text, line: at + 1 }))
    .filter(({ text }) => text.trim());
  const [head, ...rows] = lines.map(({ text, line }, at) => {
    const row = parseJson(text);
    if (isRecord(row) && (at === 0 ? isHead(row) : isTask(row) || isCase(row))) return row;
    throw new InputError(
      "bad_labels",
      `Line ${line} of ${path} is not ${at === 0 ? "a version 1 header" : "a task or a case"}. See docs/rules.md for the format.`,
    );
  });
  if (!head) throw new InputError("bad_labels", `${path} is empty. See docs/rules.md for the format.`);
  const ofKind = (kind: string): unknown[] => rows.filter((row) => row.kind === kind);
  return { ...head, tasks: ofKind("task"), cases: ofKind("case") } as RuleLabels;
}

/** Reads one label file, or every `.jsonl` file in a folder. */
export function readRuleLabels(path: string): RuleLabels[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [readFile(path)];
  const names = readdirSync(path).filter((name) => name.endsWith(".jsonl"));
  if (names.length === 0)
    throw new InputError("bad_labels", `${path} has no .jsonl file. Name a folder of labels.`);
  return names.sort().map((name) => readFile(join(path, name)));
}
