import { basename } from "node:path";
import {
  type Inspection,
  listAt,
  type Pack,
  type PackOptions,
  type Plan,
  type PlanOptions,
  type SkippedFile,
} from "@firstread/contracts";
import { exploreGraph } from "@firstread/graph";
import { findNearMisses, type Ranked } from "./near-misses.js";
import { sourceFree } from "./source-free.js";

/** How to inspect. */
export interface InspectOptions extends PlanOptions, Pick<PackOptions, "budget"> {
  /** Also show the task's first line, and the words of it that each file matched. */
  showTask?: boolean;
}

/** Follows the making of one plan. */
export interface Watcher {
  /** A step has just ended. */
  lap(step: string): void;
  /** Called while the index is still valid. */
  ranked(ranked: Ranked): Promise<void>;
}

/** The steps that are inspected, so that they are the very ones that a plan and a pack take. */
interface Steps {
  plan(options: PlanOptions, watcher: Watcher): Promise<Plan>;
  pack(plan: Plan, options: PackOptions): Promise<Pack>;
}

/** How many linked files each leading target brings, so that a hub among them cannot fill the picture. */
const LINKED_FILES = [6, 3, 2, 2, 2];
const SKIPPED_PATHS = 50;

async function graphOf({ stored, index, ranking }: Ranked): Promise<Inspection["graph"]> {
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

/** Plans and packs a task, and tells how each came about. */
export async function inspectTask(task: string, options: InspectOptions, steps: Steps): Promise<Inspection> {
  const timings: Inspection["timings"] = [];
  let start = performance.now();
  const lap = (step: string): void => {
    timings.push({ step, milliseconds: Math.round((performance.now() - start) * 10) / 10 });
    start = performance.now();
  };

  let seen: Omit<Inspection, "plan" | "pack" | "timings"> | undefined;
  const ranked: Watcher["ranked"] = async (state) => {
    const { index, ranking } = state;
    seen = {
      schemaVersion: 1,
      repository: basename(index.root),
      indexedFiles: index.files.length,
      candidates: ranking.tables.files.rows.length,
      nearMisses: await findNearMisses(state, task, options),
      graph: await graphOf(state),
      skipped: groupSkipped(index.skipped),
    };
    // Inspecting is no part of a plan's time.
    start = performance.now();
  };
  const plan = await steps.plan({ debugScores: true }, { lap, ranked });
  if (!seen) throw new Error("The plan was made without a ranking");

  const targetFiles = plan.targetFiles.map(({ scores: _, ...target }) => target);
  const pack = await steps.pack({ ...plan, targetFiles }, { budget: options.budget, audit: true });
  lap("pack");
  return sourceFree({ ...seen, plan, pack: shapingOf(pack), timings }, options.showTask ? task : undefined);
}
