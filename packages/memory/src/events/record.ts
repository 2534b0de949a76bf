// The stored form of an event. Only the fields named here are written or read, so a caller's extra
// field cannot carry text into the log, and a damaged record cannot reach a reader.
import type { AgentEvent } from "./event.js";

/** Raise this only when an older reader would misread a record. New types and fields need no new version. */
export const FORMAT_VERSION = 1;

/** Gives the value to keep, or {@link BAD}. */
type Check = (value: unknown) => unknown;
type Shape = Record<string, Check>;

const BAD = Symbol();
const MAX_ITEMS = 50;

const when =
  (test: (value: unknown) => boolean): Check =>
  (value) =>
    test(value) ? value : BAD;
const text = (limit: number): Check => when((value) => typeof value === "string" && value.length <= limit);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined ? undefined : check(value);
const list =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value)
      ? value
          .slice(0, MAX_ITEMS)
          .map(check)
          .filter((item) => item !== BAD)
      : BAD;

function pick(shape: Shape, value: unknown): Record<string, unknown> | typeof BAD {
  if (typeof value !== "object" || value === null) return BAD;
  const kept: Record<string, unknown> = {};
  for (const [key, check] of Object.entries(shape)) {
    const field = check((value as Record<string, unknown>)[key]);
    if (field === BAD) return BAD;
    if (field !== undefined) kept[key] = field;
  }
  return kept;
}

const name = text(256);
const path = text(4096);
const number = when(Number.isFinite);
const flag = when((value) => typeof value === "boolean");
const word = when((value) => typeof value === "string" && /^\S{1,64}$/.test(value));

const ORIGIN: Shape = {
  type: word,
  time: number,
  worktree: path,
  client: name,
  conversation: name,
  subagent: optional(name),
};

const COMMAND: Shape = {
  class: word,
  program: word,
  subcommand: optional(word),
  launcher: optional(word),
  flags: optional(list(word)),
  digest: word,
  marks: optional(list(word)),
};

const DETAILS: Record<AgentEvent["type"], Shape> = {
  start: {},
  prompt: {},
  plan: {
    taskId: word,
    taskType: word,
    confidence: number,
    files: list(path),
    tests: list(path),
    commands: list((value) => pick(COMMAND, value)),
    shown: flag,
    partial: optional(flag),
  },
  remark: { moment: word, files: list(path), characters: number },
  read: { tool: name, path, startLine: optional(number), endLine: optional(number) },
  edit: { tool: name, path, change: word },
  command: { ...COMMAND, exitCode: optional(number), paths: optional(list(path)) },
  mcp: { server: optional(name), tool: name, failed: optional(flag) },
  tool: { tool: name, failed: optional(flag) },
  stop: {},
};

/** Whether this version knows the type of event. */
export function isKnownType(type: unknown): type is AgentEvent["type"] {
  return typeof type === "string" && Object.hasOwn(DETAILS, type);
}

/** The event with only its known fields; undefined when one of them is missing or wrong. */
export function checkEvent(value: { type?: unknown }): AgentEvent | undefined {
  if (!isKnownType(value.type)) return undefined;
  const kept = pick({ ...ORIGIN, ...DETAILS[value.type] }, value);
  return kept === BAD ? undefined : (kept as unknown as AgentEvent);
}

/** The first version newer than ours that a record in the text has. Every version must begin its records with `{"v":N`. */
export function newerVersionIn(records: string): number | undefined {
  for (const [, version] of records.matchAll(/^\uFEFF?\{\s*"v"\s*:\s*(\d+)/gm)) {
    if (Number(version) > FORMAT_VERSION) return Number(version);
  }
  return undefined;
}
