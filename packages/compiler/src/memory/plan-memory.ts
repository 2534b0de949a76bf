import { type Diagnostic, isInputError, type Plan, type RepoIndex } from "@firstread/contracts";
import {
  type Card,
  type Feedback,
  matchCards,
  readCards,
  readFeedback,
  selectCards,
} from "@firstread/memory";
import { cardLifts, feedbackLifts, isFeedbackOn, type Lift } from "@firstread/memory/internal";
import { type Boost, tokenize } from "@firstread/retrieval";
import { compilePlan } from "../plan/plan-task.js";
import { namedBy } from "./named-files.js";

/** A card that links to one of this many first targets, or first tests, bears on the plan. */
const LEADING = 3;

type Options = NonNullable<Parameters<typeof compilePlan>[2]>;

/** A plan, its ranking, and every boost that went into it. */
export type Boosted = Awaited<ReturnType<typeof compilePlan>> & { boosts: Boost[] };

/** What is remembered about a repository. Leave `feedback` empty to rank without it. */
export interface Memory {
  cards: readonly Card[];
  feedback: readonly Feedback[];
}

function toBoosts(index: RepoIndex, signal: string, lifts: Lift[]): Boost[] {
  return lifts.flatMap(({ path, amount, text }) => {
    const file = index.fileId(path);
    return file === undefined ? [] : { file, signal, amount, text };
  });
}

const targetsOf = ({ plan }: Boosted): string[] => plan.targetFiles.map(({ path }) => path);

/** Whether a file that the task names has lost its place. */
function displaces(isNamed: (path: string) => boolean, before: Boosted, after: Boosted): boolean {
  return targetsOf(before).some(
    (path, rank) =>
      isNamed(path) &&
      !targetsOf(after)
        .slice(0, rank + 1)
        .includes(path),
  );
}

/**
 * `compilePlan` with cards and feedback; like it, this reads no disk. Cards lift their files, then feedback
 * corrects that ranking. Either step is dropped if it would lower a file that the task names.
 */
export async function compileWithMemory(
  index: RepoIndex,
  task: string,
  { cards, feedback }: Memory,
  options: Options = {},
): Promise<Boosted & { withoutFeedback: Plan }> {
  // Reading the task again is worth it only where something is remembered.
  const isNamed = cards.length + feedback.length > 0 ? namedBy(task, options.paths) : () => false;
  const compile = async (boosts: Boost[]): Promise<Boosted> => ({
    ...(await compilePlan(index, task, { ...options, boosts })),
    boosts,
  });

  const given = [...(options.boosts ?? [])];
  const matches = matchCards(cards, task, tokenize);
  const linked = toBoosts(index, "memory", cardLifts(matches, index.files));
  let compiled = await compile([...given, ...linked]);
  if (linked.length > 0 && index.files.some(({ path }) => isNamed(path))) {
    const plain = await compile(given);
    if (displaces(isNamed, plain, compiled)) compiled = plain;
  }
  const withoutFeedback = compiled.plan;
  const learnt = toBoosts(index, "feedback", feedbackLifts(feedback, targetsOf(compiled)));
  if (learnt.length > 0) {
    const corrected = await compile([...compiled.boosts, ...learnt]);
    if (!displaces(isNamed, compiled, corrected)) compiled = corrected;
  }

  const { plan } = compiled;
  const leading = [plan.targetFiles, plan.relatedTests].flatMap((list) =>
    list.slice(0, LEADING).map(({ path }) => path),
  );
  const { selected, stale } = selectCards(matches, leading, index.files);
  // A file that half an index lacks has not changed.
  const isPartial = plan.diagnostics.some(({ code }) => code === "partial_index");
  const notes = stale
    .filter(({ review }) => review === "approved" && !isPartial)
    .slice(0, LEADING)
    .map(
      ({ id, links }): Diagnostic => ({
        code: "card_stale",
        severity: "info",
        message: `Memory card ${id} was left out, since its files have changed. See \`firstread memory show ${id}\`.`,
        paths: links.map(({ path }) => path),
      }),
    );
  return {
    ...compiled,
    plan: { ...plan, memory: selected, diagnostics: [...plan.diagnostics, ...notes] },
    withoutFeedback,
  };
}

/** What a repository's data folder holds. What cannot be read is a diagnostic: a plan never fails over it. */
export function loadMemory(folder: string): Memory & { diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  function orNone<Item>(read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code;
      const [code, message] = isInputError(error)
        ? [error.code, error.message]
        : ["memory_unreadable", `The memory in ${folder} cannot be read (${cause}). Check its permissions.`];
      diagnostics.push({ code, severity: "warning", message, paths: [] });
      return [];
    }
  }
  const cards = orNone(() => {
    const stored = readCards(folder);
    diagnostics.push(...stored.diagnostics);
    return stored.cards;
  });
  return {
    cards,
    feedback: orNone(() => (isFeedbackOn(folder) ? readFeedback(folder).feedback : [])),
    diagnostics,
  };
}
