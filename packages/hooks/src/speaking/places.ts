import { hookContextTraits } from "@firstread/agents";
import type { Plan, RepoIndex } from "@firstread/contracts";
import { type PlaceExcerpt, placesBlock } from "@firstread/report/internal";
import type { HookContext } from "../context.js";
import { recall } from "../conversation/recall.js";
import { tracksReads } from "../handlers/freshness.js";
import { declines } from "../handlers/task-of.js";
import { findCandidates } from "./candidates.js";
import { choose, type Rated, SHIPPED_MODEL } from "./choose.js";
import { isErrand } from "./errand.js";
import { excerptOf, trackExcerpt } from "./excerpt.js";
import { commandsToTell } from "./full-plan.js";
import { promptFeatures } from "./prompt-features.js";
import { remark } from "./remark.js";

/** The places that a prompt's turn will probably need. */
export interface Places {
  places: Rated[];
  excerpt: PlaceExcerpt | undefined;
}

/** A command is for a change, so the file must be this likely to be edited. */
const LEAST_EDIT_CHANCE = 0.4;

/** Undefined when silence is better. */
export function findPlaces(context: HookContext, index: RepoIndex, prompt: string): Places | undefined {
  if (isErrand(prompt) || declines(prompt)) return undefined;
  const { model = SHIPPED_MODEL, observe } = context.speaking ?? {};
  const conversation = recall(context);
  const candidates = findCandidates(index, prompt, context.plan, conversation);
  const turn = promptFeatures(prompt, context.plan, conversation);
  const choice = choose(candidates, turn, model);
  observe?.({ candidates, turn, choice });
  const [first] = choice.places;
  if (!first || choice.strength < model.threshold) return undefined;
  // With no conversation to go on from, a prompt about nothing in the repository means just that.
  if (turn["prompt.unrelated"] && conversation.replies.length === 0) return undefined;
  const { client } = context.event;
  const excerpt = excerptOf(index, first);
  const isGarbled = [...hookContextTraits(client).garbles].some((character) =>
    excerpt?.lines.join("").includes(character),
  );
  // A bridge could not correct lines that a hook has shown.
  const canQuote = !isGarbled && client !== "pi" && client !== "opencode";
  return { places: choice.places, excerpt: canQuote ? excerpt : undefined };
}

/** A short command that runs tests of the plan's first file, if that is named and will probably change. */
function commandFor(plan: Plan | undefined, places: readonly Rated[]): Plan["commands"][number] | undefined {
  const place = places.find(({ path }) => path === plan?.targetFiles[0]?.path);
  if (!plan || !place || place.edited < LEAST_EDIT_CHANCE || plan.relatedTests.length === 0) return undefined;
  return commandsToTell(plan)[0];
}

/** Returns whether they were told. */
export async function tellPlaces(context: HookContext, { places, excerpt }: Places): Promise<boolean> {
  const paths = places.map(({ path }) => path);
  const block = placesBlock(places, excerpt, commandFor(context.plan, places));
  const isTold = remark(context, "prompt", block, paths, JSON.stringify(paths));
  if (isTold && excerpt && tracksReads(context)) await trackExcerpt(context, excerpt);
  return isTold;
}
