import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { FilesResult } from "@firstread/contracts";
import { toFsPath } from "@firstread/inventory";
import type { Rig } from "./rig.js";
import { residentBytes, watchCpu } from "./usage.js";

/** The indexed text beside the cache that holds its index. */
export interface Sizes {
  files: number;
  textBytes: number;
  cacheBytes: number;
}

/** A server's memory over many queries. Memory is known on Linux only. */
export interface SoakResult {
  queries: number;
  edits: number;
  /** The mean resident memory in each tenth of the run. */
  residentBytes: number[];
  peakBytes: number | undefined;
  /** Afterwards, with no question and no edit. */
  idle: { seconds: number; cpuMilliseconds: number | undefined; residentBytes: number | undefined };
}

const QUERIES_PER_EDIT = 10;
const PARTS = 10;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function sizeOf(paths: readonly string[], folder: string): number {
  const stats = paths.map((path) => lstatSync(toFsPath(join(folder, path)), { throwIfNoEntry: false }));
  return sum(stats.map((each) => (each?.isFile() ? each.size : 0)));
}

/** Measures the warm cache as it is now. */
export async function measureSizes(rig: Rig): Promise<Sizes> {
  const { files }: FilesResult = JSON.parse((await rig.firstread(["files", "--format", "json"])).output);
  const cache = join(rig.home, "cache");
  const paths = files.map(({ path }) => path);
  return {
    files: files.length,
    textBytes: sizeOf(paths, rig.subject.folder),
    cacheBytes: sizeOf(readdirSync(cache, { recursive: true, encoding: "utf8" }), cache),
  };
}

/** A longer soak is followed by a longer rest, of up to half a minute. The first half of it lets the last work end. */
async function watchIdle(pid: number, queries: number): Promise<SoakResult["idle"]> {
  const seconds = Math.min(15, queries / 50);
  await setTimeout(seconds * 1000);
  const cpu = watchCpu(pid, "own");
  await setTimeout(seconds * 1000);
  return { seconds, cpuMilliseconds: cpu(), residentBytes: residentBytes(pid, "VmRSS") };
}

/** Asks one server many times. Before every tenth query, one file is edited and the last edit undone. */
export async function soak(rig: Rig, queries: number, onQuery: () => void): Promise<SoakResult> {
  const server = await rig.serve();
  const parts: number[][] = [];
  let undo = (): void => {};
  let edits = 0;
  try {
    for (let query = 0; query < queries; query++) {
      if (query % QUERIES_PER_EDIT === 0) {
        undo();
        undo = rig.edit(edits++);
      }
      // The number makes each task new, so that nothing kept by task can hide.
      await server.call("prepare_task", { task: `${rig.task(query).task}\n\nReport ${query}` });
      const bytes = residentBytes(server.pid, "VmRSS");
      const part = Math.floor((query * Math.min(PARTS, queries)) / queries);
      if (bytes !== undefined && !parts[part]?.push(bytes)) parts[part] = [bytes];
      onQuery();
    }
    const means = parts.map((part) => Math.round(sum(part) / part.length));
    const peakBytes = residentBytes(server.pid, "VmHWM");
    return { queries, edits, residentBytes: means, peakBytes, idle: await watchIdle(server.pid, queries) };
  } finally {
    undo();
    await server.close();
  }
}
