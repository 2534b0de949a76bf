import { basename } from "node:path";
import {
  type Inspection,
  listAt,
  type Pack,
  type PackOptions,
  type PlanOptions,
  type SkippedFile,
} from "@firstread/contracts";
import { exploreGraph } from "@firstread/graph";
import type { Compiled } from "../compile.js";
import { packPlan } from "../pack/pack-plan.js";
import { findNearMisses } from "./near-misses.js";
import { sourceFree } from "./source-free.js";

/** How to inspect. */
export interface InspectOptions extends PlanOptions, Pick<PackOptions, "budget"> {
  /** Also show the task's first line, and the words of it that each file matched. */
  showTask?: boolean;
}

/** How many linked files each leading target brings, so that a hub among them cannot fill the picture. */
const LINKED_FILES = [6, 3, 2, 2, 2];
const SKIPPED_PATHS = 50;

async function graphOf({ stored, index, ranking }: Compiled): Promise<Inspection["graph"]> {
  const targets = ranking.targets.map(({ file }) => file);
  const seeds = targets.slice(0, LINKED_FILES.length);
  const shown = [...seeds];
  for (const [at, seed] of seeds.entries()) {
    const count = LINKED_FILES[at] ?? 0;
    const near = await exploreGraph(index, index.graph, [seed], { depth: 1, limit: count + shown.length });
    shown.push(...near.nodes.flatMap(({ file }) => (shown.includes(file) ? [] : file)).slice(0, count));
  }
  const { nodes, edges } = await exploreGraph(index, index.graph, shown, { depth: 0, limit: 0 });
  const position = (file: number): number => nodes.findIndex((node) => node.file === file);
  return {
    nodes: nodes.map(({ file }) => ({
      path: index.files[file]?.path ?? "",
      role: index.files[file]?.role ?? "other",
      distance: seeds.includes(file) ? 0 : 1,
      ...(targets.includes(file) && { rank: targets.indexOf(file) + 1 }),
    })),
    edges: edges
      .filter(({ from, to }) => seeds.includes(from) || seeds.includes(to))
      .map(({ from, to }) => ({
        from: position(from),
        to: position(to),
        fromOverlay: !listAt(stored.graph.imports, from).includes(to),
      })),
  };
}

function groupSkipped(skipped: readonly SkippedFile[]): Inspection["skipped"] {
  return [...new Set(skipped.map(({ reason }) => reason))].sort().map((reason) => {
    const paths = skipped.filter((file) => file.reason === reason).map(({ path }) => path);
    return { reason, count: paths.length, paths: paths.slice(0, SKIPPED_PATHS) };
  });
}

function shapingOf({ maxTokens, tokens, excerpts, omitted, audit = [] }: Pack): Inspection["pack"] {
  const stages = audit.map((entry) => ({
    ...entry,
    dropped: omitted.items.filter(({ stage }) => stage === entry.stage).map(({ stage: _, ...item }) => item),
  }));
  return { maxTokens, tokens, excerpts: excerpts.length, stages };
}

/** Tells how a plan with scores, and its pack, came about. `askedAt` is a `performance.now()` time. */
export async function inspectTask(
  compiled: Compiled,
  task: string,
  options: InspectOptions,
  askedAt: number,
): Promise<Inspection> {
  const { plan, index, ranking } = compiled;
  const targetFiles = plan.targetFiles.map(({ scores: _, ...target }) => target);
  const pack = await packPlan(index, task, { ...plan, targetFiles }, { budget: options.budget, audit: true });
  const ends: [string, number][] = [...compiled.ends, ["pack", performance.now()]];
  const inspection: Inspection = {
    schemaVersion: 1,
    repository: basename(index.root),
    indexedFiles: index.files.length,
    candidates: ranking.tables.files.rows.length,
    nearMisses: await findNearMisses(compiled, task, options),
    graph: await graphOf(compiled),
    skipped: groupSkipped(index.skipped),
    plan,
    pack: shapingOf(pack),
    timings: ends.map(([step, end], at) => ({
      step,
      milliseconds: Math.round((end - (ends[at - 1]?.[1] ?? askedAt)) * 10) / 10,
    })),
  };
  return sourceFree(inspection, options.showTask ? task : undefined);
}
