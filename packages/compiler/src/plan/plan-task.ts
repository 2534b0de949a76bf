import { createHash } from "node:crypto";
import {
  type ContextCandidate,
  InputError,
  PACK_BUDGETS,
  type Plan,
  type PlanOptions,
  type Reason,
  type RepoIndex,
  TASK_TYPES,
  type TargetFile,
} from "@firstread/contracts";
import { findNeighbors } from "@firstread/graph";
import { analyzeTask, type RankedFile, type Ranking, type RankOptions, rankTask } from "@firstread/retrieval";
import { pathOf } from "../queries/find-paths.js";
import { isBareReview, NOTHING_TO_REVIEW } from "./bare-review.js";
import { checkTask } from "./check-task.js";
import { relationsOf } from "./relations.js";
import { findRequirements, type Requirements } from "./required-files.js";
import { findRisks } from "./risks.js";
import { planCommands } from "./validation.js";

const NEIGHBOR_SEEDS = 3;
const MAX_NEIGHBORS = 6;

const ORIGIN_REASONS: Record<string, Reason> = {
  passed: { signal: "passed", text: "you passed it" },
  current_diff: { signal: "current_diff", text: "has uncommitted changes" },
};

function round(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}

/** Saved with any line ends or a byte-order mark, a task is the same task. */
function normalizeTask(task: string): string {
  return task.replace(/\r\n?/g, "\n").trim();
}

function candidateOf(index: RepoIndex, { file, reasons }: RankedFile): ContextCandidate {
  return { path: pathOf(index, file), reasons };
}

function toTargets(
  index: RepoIndex,
  { targets }: Ranking,
  { origins }: Requirements,
  debugScores: boolean | undefined,
): TargetFile[] {
  return targets.map(({ file, probability, reasons, symbols, scores }) => {
    const origin = ORIGIN_REASONS[origins.get(file) ?? ""];
    return {
      path: pathOf(index, file),
      role: index.files[file]?.role ?? "other",
      confidence: round(probability),
      reasons: origin ? [origin, ...reasons] : reasons,
      symbols: symbols.map((symbol) => ({ ...symbol, score: round(symbol.score) })),
      ...(debugScores && {
        scores: Object.fromEntries(Object.entries(scores).map(([signal, score]) => [signal, round(score)])),
      }),
    };
  });
}

function neighborsOf(index: RepoIndex, { targets }: Ranking): ContextCandidate[] {
  const listed = new Set(targets.map(({ file }) => file));
  return findNeighbors(index, index.graph, [...listed].slice(0, NEIGHBOR_SEEDS), MAX_NEIGHBORS + listed.size)
    .filter(({ file }) => !listed.has(file))
    .slice(0, MAX_NEIGHBORS)
    .map(({ file, relation, seed }) => ({
      path: pathOf(index, file),
      reasons: [
        {
          signal: "import",
          text: `${relation === "imports" ? "imported by" : "imports"} ${pathOf(index, seed)}`,
        },
      ],
    }));
}

/** Plans a task on an index, and also returns the ranking that the plan was made from. */
export async function compilePlan(
  index: RepoIndex,
  task: string,
  options: PlanOptions & Pick<RankOptions, "weights" | "boosts"> = {},
): Promise<{ plan: Plan; ranking: Ranking }> {
  checkTask(task);
  const { mode, limit, weights, boosts } = options;
  if (mode !== undefined && !TASK_TYPES.includes(mode)) {
    throw new InputError(
      "bad_mode",
      `There is no mode ${JSON.stringify(mode)}. Use one of ${TASK_TYPES.join(", ")}.`,
    );
  }
  const text = normalizeTask(task);
  const detected = analyzeTask(text);
  const analysis = { ...detected, type: mode ?? detected.type };
  // A review with nothing else to go on is a review of the work in progress.
  const reviewsDiff = analysis.type === "review" && !options.paths?.length && analysis.paths.length === 0;
  const requirements = findRequirements(index, {
    ...options,
    includeCurrentDiff: options.includeCurrentDiff ?? reviewsDiff,
  });
  const wantsOnlyDiff = reviewsDiff && options.includeCurrentDiff !== false && isBareReview(text);
  const changed = requirements.files.length;
  if (wantsOnlyDiff && changed === 0) requirements.diagnostics.push(NOTHING_TO_REVIEW);
  const ranking = rankTask(index, analysis, {
    required: requirements.files,
    folders: requirements.folders,
    limit: limit ?? (wantsOnlyDiff && changed > 0 ? changed : undefined),
    weights,
    boosts,
    relations: relationsOf(index),
  });

  const targetFiles = toTargets(index, ranking, requirements, options.debugScores);
  const validation = await planCommands(index, analysis, ranking, requirements.files);
  const plan: Plan = {
    schemaVersion: 1,
    taskId: createHash("sha256").update(text).digest("hex").slice(0, 16),
    taskType: analysis.type,
    confidence: round(ranking.confidence),
    targetFiles,
    relatedTests: ranking.tests.map((test) => ({
      path: pathOf(index, test.file),
      confidence: round(test.probability),
      reasons: test.reasons,
      cases: test.cases.map(({ name, startLine }) => ({ name, startLine })),
    })),
    docs: ranking.docs.map((doc) => candidateOf(index, doc)),
    neighbors: neighborsOf(index, ranking),
    companions: (targetFiles.length > 0 ? ranking.companions : []).map((companion) =>
      candidateOf(index, companion),
    ),
    commands: validation.commands,
    risks: findRisks(index, ranking, requirements.files),
    rules: [],
    memory: [],
    diagnostics: [...index.diagnostics, ...requirements.diagnostics, ...validation.diagnostics],
    packOptions: (["brief", "standard", "deep"] as const).map((budget) => ({
      budget,
      maxTokens: PACK_BUDGETS[budget],
    })),
  };
  return { plan, ranking };
}
