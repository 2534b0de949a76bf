import { compilePlan } from "@firstread/compiler/internal/research";
import { InputError } from "@firstread/contracts";
import { bm25Baseline } from "../baselines/bm25.js";
import { type CommandOptions, commandBaseline } from "../baselines/command.js";
import { minisearchBaseline } from "../baselines/minisearch.js";
import type { Ranker, RunWeights } from "../training/run-weights.js";
import { signalsOf, withoutSignal } from "./ablation.js";
import type { Answer, Question, System } from "./system.js";

/** The product's name in reports. */
export const SUBJECT = "firstread";

/** The built-in baselines, by name. */
export const BASELINES: Record<string, () => System> = {
  bm25: () => bm25Baseline({ tests: true }),
  "bm25-no-tests": () => bm25Baseline({ tests: false }),
  minisearch: minisearchBaseline,
};

/** The product's own plan, with its default limit, read as a user would read it. */
async function askPlanner({ index, text }: Question, ranker: Ranker): Promise<Answer> {
  const { plan, ranking } = await compilePlan(index, text, ranker);
  const pathsOf = (list: readonly { path: string }[]): string[] => list.map(({ path }) => path);
  return {
    files: pathsOf(plan.targetFiles),
    symbols: plan.targetFiles
      .flatMap(({ path, symbols }) => symbols.map((symbol) => ({ ...symbol, path })))
      .sort((a, b) => b.score - a.score),
    tests: pathsOf(plan.relatedTests),
    companions: pathsOf(plan.companions),
    confidence: plan.confidence,
    candidates: ranking.tables.files.rows.map(({ file }) => index.files[file]?.path ?? ""),
  };
}

function ablationsOf(asked: readonly string[], weights: RunWeights): System[] {
  const known = [...new Set(weights.sets.flatMap((set) => signalsOf(set.weights)))].sort();
  const stray = asked.find((signal) => signal !== "all" && !known.includes(signal));
  if (stray !== undefined) {
    throw new InputError(
      "bad_call",
      `There is no signal ${JSON.stringify(stray)}. Use all, or ${known.join(", ")}.`,
    );
  }
  return known
    .filter((signal) => asked.includes("all") || asked.includes(signal))
    .map((signal) => ({
      name: `without ${signal}`,
      kind: "ablation",
      answer: (question) => {
        const ranker = weights.forRepo(question.repo);
        return askPlanner(question, { ...ranker, weights: withoutSignal(ranker.weights, signal) });
      },
    }));
}

/** What to compare the product with. */
export interface Rivals {
  /** Names in {@link BASELINES}. */
  baselines: readonly string[];
  commands: readonly CommandOptions[];
  /** Signals to rank without, or `all`. */
  ablations: readonly string[];
}

/** The product and its rivals. */
export function systemsOf(weights: RunWeights, { baselines, commands, ablations }: Rivals): System[] {
  const systems: System[] = [
    {
      name: SUBJECT,
      kind: "subject",
      answer: (question) => askPlanner(question, weights.forRepo(question.repo)),
    },
    ...Object.entries(BASELINES).flatMap(([name, create]) => (baselines.includes(name) ? create() : [])),
    ...commands.map((command) => commandBaseline(command)),
    ...ablationsOf(ablations, weights),
  ];
  const names = systems.map(({ name }) => name);
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated) throw new InputError("bad_call", `Two systems are called ${repeated}. Rename the --command.`);
  return systems;
}
