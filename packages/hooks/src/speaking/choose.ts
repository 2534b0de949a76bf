import type { Candidate } from "./candidates.js";
import shipped from "./model.json" with { type: "json" };
import type { Features } from "./prompt-features.js";

/** Two logistic models of a candidate: that the turn reads or edits it, and that it edits it. */
export interface SpeakingModel {
  used: Features;
  edited: Features;
  /** The least {@link Choice.strength} at which files are named. */
  threshold: number;
}

export const SHIPPED_MODEL: SpeakingModel = shipped;

/** A candidate with its chances. */
export interface Rated extends Candidate {
  used: number;
  edited: number;
}

/** The best places for a prompt, whether or not they are worth saying. */
export interface Choice {
  places: Rated[];
  /** How much saying them is expected to help, from 0 to 1. */
  strength: number;
}

const MOST_PLACES = 3;
/** A second or third place must have this chance of being used. */
const LEAST_CHANCE = 0.08;

/** Everything that the models see of one candidate. */
export function inputsOf(file: Features, turn: Features): Features {
  // How far the ranker's chances hold depends on the kind of prompt.
  const planned = file["plan.chance"] ?? 0;
  return {
    bias: 1,
    ...turn,
    ...file,
    "plan.chance_at_start": planned * (turn["turn.nothing_seen"] ?? 0),
    "plan.chance_if_brief": planned * (turn["prompt.brief"] ?? 0),
    "plan.chance_for_change": planned * (turn["prompt.change"] ?? 0),
    "role.test_asked_for": (turn["prompt.tests"] ?? 0) * (file["role.test"] ?? 0),
    "role.docs_asked_for": (turn["prompt.docs"] ?? 0) * (file["role.docs"] ?? 0),
  };
}

function chanceOf(inputs: Features, weights: Features): number {
  let sum = 0;
  for (const name in inputs) sum += (inputs[name] as number) * (weights[name] ?? 0);
  return 1 / (1 + Math.exp(-sum));
}

/** Orders the candidates. A file that will be edited counts double, since missing it costs more than a search. */
export function choose(
  candidates: readonly Candidate[],
  turn: Features,
  model: Omit<SpeakingModel, "threshold">,
): Choice {
  const worth = ({ used, edited }: Rated): number => (used + edited) / 2;
  const [first, ...others] = candidates
    .map((candidate): Rated => {
      const inputs = inputsOf(candidate.features, turn);
      return { ...candidate, used: chanceOf(inputs, model.used), edited: chanceOf(inputs, model.edited) };
    })
    .sort((a, b) => worth(b) - worth(a));
  const places = first
    ? [first, ...others.slice(0, MOST_PLACES - 1).filter(({ used }) => used >= LEAST_CHANCE)]
    : [];
  // The prompt's own paths, with no lines to add, are no news.
  const isNews = places.some(({ isSpeltOut, symbols }) => !isSpeltOut || symbols.length > 0);
  return first && isNews ? { places, strength: worth(first) } : { places: [], strength: 0 };
}
