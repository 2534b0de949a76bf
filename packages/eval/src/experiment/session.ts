import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@firstread/contracts";
import { writeWhole } from "@firstread/state";
import * as z from "zod/mini";
import { readJsonObject } from "../read-text.js";
import type { CostReading } from "./cost.js";

/** The two lanes of an experiment. Each is also the name of a worktree in its folder. */
export const EXPERIMENT_LANES = ["control", "firstread"] as const;

/** One of {@link EXPERIMENT_LANES}. */
export type ExperimentLane = (typeof EXPERIMENT_LANES)[number];

/** A paired experiment. Its folder holds `prompt.txt`, the two worktrees and what was recorded. */
export interface Experiment {
  id: string;
  folder: string;
  /** The repository's root. */
  repo: string;
  baseCommit: string;
  /** SHA-256 of `prompt.txt`. */
  promptHash: string;
  /** The files that installing Firstread writes, with the hash of what it writes. They are not the agent's work. */
  setupFiles: Record<string, string>;
}

/** What the person who ran a lane has said about it. */
export interface LaneRecord {
  before: CostReading;
  after: CostReading;
  /** Whether the readings are of credit left, and not of money spent. */
  isBalance: boolean;
  completion: "completed" | "incomplete";
  verification: "passed" | "failed" | "not_run";
}

/** How much a lane has changed since the base commit, committed or not. */
export interface LaneChanges {
  files: number;
  linesAdded: number;
  linesRemoved: number;
}

const reading = z.object({ amount: z.number(), currency: z.optional(z.string()) });
const SESSION = z.object({
  repo: z.string(),
  baseCommit: z.string().check(z.regex(/^[0-9a-f]{40,64}$/)),
  promptHash: z.string(),
  setupFiles: z.record(z.string(), z.string()),
});
const RECORD: z.ZodMiniType<LaneRecord> = z.object({
  before: reading,
  after: reading,
  isBalance: z.boolean(),
  completion: z.enum(["completed", "incomplete"]),
  verification: z.enum(["passed", "failed", "not_run"]),
});
const CHANGES = z.object({ files: z.number(), linesAdded: z.number(), linesRemoved: z.number() });

/** A SHA-256, in hex. */
export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Writes one of an experiment's files, whole or not at all. */
export function store(folder: string, name: string, value: object): void {
  const text = `${JSON.stringify({ formatVersion: 1, ...value }, null, 2)}\n`;
  writeWhole(join(folder, `${name}.json`), text, { durable: true });
}

function load<Value>(folder: string, name: string, schema: z.ZodMiniType<Value>): Value | undefined {
  const path = join(folder, `${name}.json`);
  if (!existsSync(path)) return undefined;
  const file = readJsonObject(path, "experiment file");
  if (typeof file.formatVersion === "number" && file.formatVersion > 1)
    throw new InputError("newer_format", `${path} was written by a newer release. Upgrade to read it.`);
  const { data, error } = schema.safeParse(file);
  if (!error) return data;
  throw new InputError(
    "bad_experiment",
    `In ${path}, "${error.issues[0]?.path.join(".")}" is wrong. Mend it.`,
  );
}

/** The ids of the experiments in a folder, oldest first. */
export function listExperiments(home: string): string[] {
  const names = existsSync(home) ? readdirSync(home) : [];
  return names.filter((name) => existsSync(join(home, name, "session.json"))).sort();
}

/** Opens the experiment with this id, among those in `home`. */
export function openExperiment(home: string, id: string): Experiment {
  const known = listExperiments(home);
  const session = known.includes(id) ? load(join(home, id), "session", SESSION) : undefined;
  if (session) return { id, folder: join(home, id), ...session };
  const latest = known.length > 0 ? `The latest are ${known.slice(-3).join(", ")}.` : `${home} has none.`;
  throw new InputError("unknown_experiment", `There is no experiment ${JSON.stringify(id)}. ${latest}`);
}

/** What has been recorded for a lane, if anything. */
export function readLaneRecord({ folder }: Experiment, lane: ExperimentLane): LaneRecord | undefined {
  return load(folder, lane, RECORD);
}

/** What a lane had changed when its worktree was removed. */
export function readKeptChanges({ folder }: Experiment, lane: ExperimentLane): LaneChanges | undefined {
  return load(folder, `${lane}-changes`, CHANGES);
}

/** What a lane cost, without the noise of binary fractions. */
export function costOf({ before, after, isBalance }: LaneRecord): CostReading {
  const amount =
    Math.round((isBalance ? before.amount - after.amount : after.amount - before.amount) * 1e6) / 1e6;
  return { amount, currency: after.currency ?? before.currency };
}

/** Checks a lane's record and stores it, in place of any earlier one. Gives the lane's cost. */
export function recordLane(experiment: Experiment, lane: ExperimentLane, record: LaneRecord): CostReading {
  const other = readLaneRecord(experiment, lane === "control" ? "firstread" : "control");
  const readings = [record.before, record.after, ...(other ? [costOf(other)] : [])];
  const currencies = [...new Set(readings.flatMap(({ currency }) => currency ?? []))];
  if (currencies.length > 1)
    throw new InputError(
      "mixed_currencies",
      `The readings mix ${currencies.join(" and ")}. Use one currency.`,
    );
  const cost = costOf(record);
  if (cost.amount < 0) {
    const remedy = record.isBalance
      ? "A balance falls"
      : "Swap them, or add --balance if they are credit left";
    const { before, after } = record;
    throw new InputError(
      "negative_cost",
      `The readings go from ${before.amount} to ${after.amount}. ${remedy}.`,
    );
  }
  store(experiment.folder, lane, record);
  return cost;
}
