import { isShownDefinition } from "@firstread/report/internal";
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
const LEAST_CHANCE = 0.1;
/** How much of a choice's strength is that a place is edited. The rest is that the first is used. */
const EDIT_SHARE = 0.3;

/** Everything that the models see of one candidate. */
export function inputsOf(file: Features, turn: Features): Features {
  // How far the ranker's chances hold depends on the kind of prompt.
  const planned = file["plan.chance"] ?? 0;
  const [named, isDocument] = [file["in_prompt.named"] ?? 0, turn["prompt.document"] ?? 0];
  return {
    bias: 1,
    ...turn,
    ...file,
    "plan.chance_at_start": planned * (turn["turn.nothing_seen"] ?? 0),
    "plan.chance_if_brief": planned * (turn["prompt.brief"] ?? 0),
    "plan.chance_for_change": planned * (turn["prompt.change"] ?? 0),
    "in_prompt.named_at_start": named * (turn["turn.nothing_seen"] ?? 0),
    "in_prompt.named_and_planned": named * planned,
    "in_prompt.named_in_document": named * isDocument,
    "in_prompt.early_in_document": (file["in_prompt.early"] ?? 0) * isDocument,
    "in_prompt.document_names_another": (file["in_prompt.names_another"] ?? 0) * isDocument,
    "role.test_asked_for": (turn["prompt.tests"] ?? 0) * (file["role.test"] ?? 0),
    "role.docs_asked_for": (turn["prompt.docs"] ?? 0) * (file["role.docs"] ?? 0),
  };
}

function chanceOf(inputs: Features, weights: Features): number {
  let sum = 0;
  for (const name in inputs) sum += (inputs[name] as number) * (weights[name] ?? 0);
  return 1 / (1 + Math.exp(-sum));
}

/** The first place is the likeliest to be used and edited. The others are those that the change would miss most. */
export function choose(
  candidates: readonly Candidate[],
  turn: Features,
  model: Omit<SpeakingModel, "threshold">,
): Choice {
  const [first, ...others] = candidates
    .map((candidate): Rated => {
      const inputs = inputsOf(candidate.features, turn);
      return { ...candidate, used: chanceOf(inputs, model.used), edited: chanceOf(inputs, model.edited) };
    })
    .sort((a, b) => b.used + b.edited - (a.used + a.edited));
  const more = others.filter(({ used }) => used >= LEAST_CHANCE).sort((a, b) => b.edited - a.edited);
  const places = first ? [first, ...more.slice(0, MOST_PLACES - 1)] : [];
  // The prompt's own paths, with no lines to add, are no news, and so no reason to speak.
  const news = places.filter(({ isSpeltOut, symbols }) => !isSpeltOut || symbols.some(isShownDefinition));
  if (!news[0]) return { places: [], strength: 0 };
  const edits = Math.min(
    1,
    news.reduce((sum, { edited }) => sum + edited, 0),
  );
  return { places, strength: (1 - EDIT_SHARE) * news[0].used + EDIT_SHARE * edits };
}
