// The cause of a fault seldom lies in the function that the task names, and often in one that it leads to.
import type { SearchIndex } from "@firstread/contracts";
import { definitionAt, passageOf } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import { FIELDS } from "../text/term-key.js";
import { foldName } from "../text/tokenize.js";
import { PART_TRUST, type Relations, Tally, type Walk } from "./shared.js";
import { ownFrames } from "./stack.js";

const STEPS = 3;
/** How many definitions are followed at each step. */
const BREADTH = 5;
const MAX_NAMESAKES = 4;
const MAX_BASES = 8;
const HEADER_LINES = 3;

/** The definitions that the task names, or that a stack trace passes through. */
function entryPoints(evidence: Evidence): Tally<number> {
  const { index, mentions, corpus, definitions } = evidence;
  const entries = new Tally<number>();
  const add = (passages: readonly number[], amount: number): void => {
    const own = passages.filter((passage) => corpus.isSource[corpus.fileOf[passage] ?? 0]);
    if (own.length <= MAX_NAMESAKES)
      for (const passage of own) entries.add(passage, amount / own.length, passage);
  };
  for (const { mention, passages, isLast } of mentions.names)
    add(passages, PART_TRUST[mention.part] * (isLast ? 1 : 0.5));
  for (const { term, passages } of definitions.terms)
    add([...passages], 0.4 * Math.min(1, term.weights[1] ?? 0));
  for (const { files, mention, depth } of ownFrames(evidence).filter(({ depth }) => depth < 3)) {
    const name = mention.functionName?.split(/[.:#]/).at(-1);
    const passages = files.flatMap((file) =>
      (index.facts(file)?.symbols ?? []).flatMap((each, symbol) =>
        each.name === name ? passageOf(index, { file, symbol }) : [],
      ),
    );
    add(passages, 1 / (1 + depth));
  }
  return entries;
}

/** A class's bases, by their names alone: resolving them would read every file that it imports. */
function basesOf(index: SearchIndex, passage: number): number[] {
  const { file, symbol } = definitionAt(index, passage);
  const { symbols = [], references = [] } = index.facts(file) ?? {};
  const { startLine = 0, endLine = 0 } = symbols[symbol] ?? {};
  const around = symbols.findLast(
    (each) => each.kind === "class" && each.startLine <= startLine && endLine <= each.endLine,
  );
  if (!around) return [];
  return references.flatMap(({ kind, name, line }) => {
    if (kind !== "inherit" || line < around.startLine || line > around.startLine + HEADER_LINES) return [];
    const { passages } = index.text.postings(FIELDS.definition + foldName(name));
    return passages.length <= MAX_NAMESAKES ? [...passages] : [];
  });
}

/** Follows calls and inheritance from what the task names, keeping to the definitions that share its words. */
export function walkFromNamed(evidence: Evidence, relations: Relations): Walk {
  const { index, words } = evidence;
  const visited = new Set<number>();
  const likeliest = (reached: Tally<number>): [passage: number, amount: number, start: number][] => {
    const worth = ([passage, amount]: [number, number, number]): number =>
      Math.sqrt(amount) * (2 + words.passage(passage, "all") + words.passage(passage, "title"));
    const chosen = reached
      .entries()
      .filter(([passage, amount]) => amount > 0 && !visited.has(passage))
      .sort((a, b) => worth(b) - worth(a))
      .slice(0, BREADTH);
    for (const [passage] of chosen) visited.add(passage);
    return chosen;
  };

  const entries = likeliest(entryPoints(evidence));
  const steps: Tally<number>[] = [];
  for (let from = entries; steps.length < STEPS; ) {
    const reached = new Tally<number>();
    for (const [passage, amount, start] of from) {
      const callees = relations.callees(definitionAt(index, passage));
      for (const callee of callees)
        reached.add(passageOf(index, callee), Math.min(1, amount) / Math.sqrt(callees.length), start);
    }
    steps.push(reached);
    from = likeliest(reached);
  }

  const bases = new Tally<number>();
  for (const [entry, amount] of entries) {
    const family = new Map([[entry, Math.min(1, amount)]]);
    for (const [passage, strength] of family) {
      for (const base of family.size <= MAX_BASES ? basesOf(index, passage) : []) {
        if (family.has(base)) continue;
        family.set(base, 0.8 * strength);
        bases.add(base, strength, entry);
      }
    }
  }
  return { steps, bases };
}

/** How strongly the walk reached a passage at all. */
export function reachOf({ steps, bases }: Walk, passage: number): number {
  return steps.reduce((sum, step) => sum + step.sum(passage), bases.sum(passage));
}
