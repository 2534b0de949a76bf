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
import { findNeighbors, openKeys } from "@firstread/graph";
import {
  analyzeTask,
  type RankedFile,
  type Ranking,
  type RankOptions,
  rankTask,
  respell,
} from "@firstread/retrieval";
import { pathOf } from "../queries/find-paths.js";
import { unparsedLanguages } from "../queries/unparsed.js";
import { summarize } from "../summary/summarize.js";
import { isBareReview, NOTHING_TO_REVIEW } from "./bare-review.js";
import { checkTask } from "./check-task.js";
import { isTraced, likelyTargets } from "./evidence.js";
import { findPrecedent } from "./precedent.js";
import { relationsOf } from "./relations.js";
import { findRequirements, type Requirements } from "./required-files.js";
import { findRisks } from "./risks.js";
import { routeLeads } from "./route-leads.js";
import { screenTextLeads } from "./screen-text.js";
import { planCommands } from "./validation.js";
import { isAboutWholeRepository, startingPoints } from "./whole-repository.js";

const COMPOUND_NAME = /\b[A-Za-z]\w*?[a-z\d](?:[A-Z]|_[A-Za-z])\w+/g;
const MAX_RESPELT = 4;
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

/** In the title, a name that no file holds is read as the defined name that it is a slip for. */
function withNamesRespelt(index: RepoIndex, task: string): string {
  let tries = MAX_RESPELT;
  return task.replace(/^.{1,300}/, (title) =>
    title.replace(COMPOUND_NAME, (name) => (tries-- > 0 && respell(index, name)) || name),
  );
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
  options: PlanOptions & Pick<RankOptions, "weights" | "trees" | "boosts"> = {},
): Promise<{ plan: Plan; ranking: Ranking }> {
  checkTask(task);
  const { mode, limit, weights, trees, boosts = [] } = options;
  if (mode !== undefined && !TASK_TYPES.includes(mode)) {
    throw new InputError(
      "bad_mode",
      `There is no mode ${JSON.stringify(mode)}. Use one of ${TASK_TYPES.join(", ")}.`,
    );
  }
  const text = normalizeTask(task);
  const detected = analyzeTask(withNamesRespelt(index, text));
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
  const overview = isAboutWholeRepository(text) ? await summarize(index) : undefined;
  const starts = overview ? startingPoints(index, overview) : [];
  const precedent = findPrecedent(index, analysis);
  const keys = openKeys(index);
  const leads = [
    ...starts,
    ...routeLeads(index, keys, analysis),
    ...screenTextLeads(index, keys, analysis),
    ...(precedent?.boosts ?? []),
  ];
  const ranked = rankTask(index, analysis, {
    required: [...requirements.files, ...starts.map(({ file }) => file)],
    folders: requirements.folders,
    limit: limit ?? (wantsOnlyDiff && changed > 0 ? changed : starts.length || undefined),
    weights,
    trees,
    boosts: [...leads, ...boosts],
    relations: relationsOf(index),
  });
  // The words of such requests point at no test.
  const tests = overview ? [] : ranked.tests.filter((test) => !wantsOnlyDiff || isTraced(test));
  const ranking = { ...ranked, tests };

  const targetFiles = toTargets(index, ranking, requirements, options.debugScores);
  const validation = await planCommands(index, analysis, ranking, requirements.files);
  const known = precedent?.places ?? [];
  const companions = (targetFiles.length > 0 && !overview ? ranking.companions : []).map((each) =>
    candidateOf(index, each),
  );
  const likely = likelyTargets(ranking, requirements.files).map(({ file }) => file);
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
    neighbors: overview ? [] : neighborsOf(index, ranking),
    companions: [...known, ...companions.filter(({ path }) => !known.some((place) => place.path === path))],
    commands: overview ? [] : validation.commands,
    risks: overview ? [] : findRisks(index, ranking, requirements.files),
    rules: [],
    memory: [],
    diagnostics: [
      ...index.diagnostics,
      ...requirements.diagnostics,
      ...validation.diagnostics,
      ...(precedent?.diagnostics ?? []),
      ...unparsedLanguages(index, likely),
    ],
    ...(overview && { overview }),
    packOptions: (["brief", "standard", "deep"] as const).map((budget) => ({
      budget,
      maxTokens: PACK_BUDGETS[budget],
    })),
  };
  return { plan, ranking };
}
