import {
  InputError,
  PACK_BUDGETS,
  type Pack,
  type PackExcerpt,
  type PackOptions,
  type PackSection,
  type Plan,
  type SourceTree,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import { renderPack } from "@firstread/report";
import { excerptBlock } from "@firstread/report/internal";
import { assemble } from "./assemble.js";
import { gatherCandidates } from "./candidates/gather.js";
import { countEntries, lastResortPlans, shorterPlans } from "./condense-plan.js";
import { loadTokenizer } from "./count-tokens.js";
import { createMatcher } from "./match-task.js";
import { resolvePackOptions } from "./options.js";
import { type Offer, type ShapedSource, shapeSource } from "./shape-source.js";
import { createReader } from "./source-file.js";
import { TUNING } from "./tuning.js";

/** What a pack is made from. */
export interface PackInput {
  /** Used to find the best lines. It is not repeated in the pack. */
  task: string;
  plan: Plan;
  /** The files that may be shown. Their text must be redacted already, as an index's is. */
  source: SourceTree;
}

/** One omission is named for every so many tokens of budget. */
const TOKENS_PER_OMISSION = { plain: 1000, audit: 120 };
const NAMED_OMISSIONS = { least: 2, most: 12 };
/** For the sections' headings. */
const SPARE_TOKENS = 12;

function tooSmall(budget: number, smallest: number): InputError {
  // The margin covers the digits of the larger budget, which the pack prints.
  const enough = Math.ceil((smallest + 4) / 10) * 10;
  const named = Object.entries(PACK_BUDGETS).find(([, size]) => size >= enough);
  const alternative = named ? `, or ${named[0]} (${named[1]})` : ", or ask for fewer targets";
  return new InputError(
    "budget_too_small",
    `A budget of ${budget} tokens is too small for the plan alone. Use a budget of at least ${enough}${alternative}.`,
  );
}

function pathsOf(plan: Plan, section: PackSection): string[] {
  const lists = {
    target: plan.targetFiles,
    test: plan.relatedTests,
    neighbor: plan.neighbors,
    doc: plan.docs,
  };
  return lists[section].map(({ path }) => path);
}

/**
 * Fits a plan and its source to a budget. `renderPack` of the result never has more o200k tokens than
 * that. Throws an `InputError` for a bad option, or a budget too small for the plan alone.
 */
export async function buildPack({ task, plan, source }: PackInput, options: PackOptions = {}): Promise<Pack> {
  warnOfUnknownOptions("buildPack", options, { budget: true, format: true, audit: true });
  const { budget, format, audit } = resolvePackOptions(options);
  const tokenizer = await loadTokenizer();
  const read = createReader(source);
  const match = createMatcher(task);
  const listed = new Set(
    (["target", "test", "neighbor", "doc"] as const).flatMap((each) => pathsOf(plan, each)),
  );
  const offers: Offer[] = [
    ...gatherCandidates(plan, read, match).map((candidate) => ({ path: candidate.file.path, candidate })),
    ...[...listed].filter((path) => !read(path)).map((path) => ({ path })),
  ];

  const compose = (shortPlan: Plan, shaped: ShapedSource, named: number): Pack => {
    const items = shaped.omissions
      .slice(0, named)
      .map(({ stage, ...item }) => (audit ? { ...item, stage } : item));
    const pack: Pack = {
      schemaVersion: 1,
      format,
      maxTokens: budget,
      tokens: 0,
      plan: shortPlan,
      excerpts: assemble(shaped.admitted, (section) => pathsOf(plan, section)),
      omitted: {
        count: shaped.omissions.length,
        items,
        planEntries: countEntries(plan) - countEntries(shortPlan),
      },
      ...(audit && { audit: shaped.audit }),
    };
    // JSON states its own size, and a longer figure is one token more.
    for (let stated = -1; stated !== pack.tokens && (stated < 0 || format === "json"); ) {
      stated = pack.tokens;
      pack.tokens = tokenizer(renderPack(pack));
    }
    return pack;
  };
  const render = (excerpt: PackExcerpt): string =>
    format === "json" ? JSON.stringify(excerpt) : excerptBlock(excerpt);
  const shares = { ...TUNING.sectionShares, ...(plan.taskType === "test" && { test: TUNING.testTaskShare }) };
  const shape = (tokens: number) => shapeSource(offers, { tokens, shares, match, render }, tokenizer);

  const nothing = shape(0)(0);
  const sizeAlone = (shortPlan: Plan): number => compose(shortPlan, nothing, 0).tokens;
  const forms = shorterPlans(plan);
  const planLimit = Math.max(TUNING.planFloor, budget * TUNING.planShare);
  const modest = forms.filter(
    (form) => form === forms.at(-1) || sizeAlone({ ...form, rules: [], memory: [] }) <= planLimit,
  );
  const choices = [...modest, ...lastResortPlans(plan)];
  const shortPlan = choices.find((form) => sizeAlone(form) <= budget);
  if (!shortPlan) throw tooSmall(budget, Math.min(...choices.map(sizeAlone)));

  const wanted = Math.floor(budget / TOKENS_PER_OMISSION[audit ? "audit" : "plain"]);
  let named = Math.max(NAMED_OMISSIONS.least, audit ? wanted : Math.min(wanted, NAMED_OMISSIONS.most));
  named = Math.min(named, nothing.omissions.length);
  let frame = compose(shortPlan, nothing, named);
  while (frame.tokens > budget) {
    named = Math.floor(named / 2);
    frame = compose(shortPlan, nothing, named);
  }

  const cut = shape(budget - frame.tokens - SPARE_TOKENS);
  for (let overshoot = 0; ; ) {
    const shaped = cut(overshoot);
    if (shaped.admitted.length === 0) return frame;
    const pack = compose(shortPlan, shaped, named);
    if (pack.tokens <= budget) return pack;
    overshoot += pack.tokens - budget;
  }
}
