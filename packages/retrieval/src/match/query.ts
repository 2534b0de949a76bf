import type { TaskAnalysis, TaskPartKind, TextIndex } from "@firstread/contracts";
import commonTerms from "../common-terms.json" with { type: "json" };
import { foldName, readWords, tokenize, wordRuns } from "../text/tokenize.js";
import { closeWords, isSlipOf } from "./spelling.js";

/** The task is matched four times: as a whole, and by each kind of text alone. */
export const VIEWS = ["all", "title", "prose", "code"] as const;

/** One way of reading the task. */
export type View = (typeof VIEWS)[number];

/** A term to look up. */
export interface QueryTerm {
  term: string;
  /** As the task wrote it, for reasons. */
  written: string;
  /** Its weight in each of {@link VIEWS}. */
  weights: number[];
}

/** A task as weighted terms. */
export interface Query {
  words: QueryTerm[];
  /** Pairs of adjacent words. */
  phrases: QueryTerm[];
  /** Folded words, to match against defined and referenced names. */
  names: QueryTerm[];
  /** 1 for a single line, falling to 0 as the text below it grows. */
  brevity: number;
}

/** What one occurrence in each kind of part counts for, in each of {@link VIEWS}. */
const PART_WEIGHTS: Record<TaskPartKind, number[]> = {
  title: [1.5, 1, 0, 0],
  prose: [1, 0, 1, 0],
  code: [0.7, 0, 0, 1],
  trace: [0.4, 0, 0, 0],
  output: [0.4, 0, 0, 0],
  noise: [0.05, 0, 0, 0],
};

const MAX_WORDS = 240;
const MAX_PHRASES = 400;
const MAX_NAMES = 200;
const MAX_RUNS = 20_000;
const MAX_EXPANDED_WORDS = 6;
const MAX_EXPANSIONS = 4;

const FUNCTION_WORDS =
  "about after also am an and any are as at basically be because been before being but by can could did do does doesn don each for from had has have he here hey how however if in into is isn it its just kinda like may me might more most much my no not of okay on one only or other our out please seems should so some strange such than thanks that the their them then there these they this those to too up us very was we weird were what when where which while who why will with would you your";

/** Glue of several words, each of which may mean something alone. */
const HEDGES = /\b(?:(?:kind|sort) of|a (?:little bit|bit|little|lot))\b/gi;

/** What a word counts for when tasks use it whatever their repository. `firstread-bench train` measures these. */
const IMPORTANCE = new Map(Object.entries(commonTerms));

let functionTerms: Set<string> | undefined;

/** Whether a term is English glue, which matches comments everywhere and code nowhere. */
function isFunctionWord(term: string): boolean {
  functionTerms ??= new Set([...FUNCTION_WORDS.split(" "), ...tokenize(FUNCTION_WORDS)]);
  return functionTerms.has(term);
}

class TermTally {
  readonly terms = new Map<string, QueryTerm>();

  add(term: string, written: string, counts: readonly number[], scale = 1): void {
    const entry = this.terms.get(term) ?? { term, written, weights: VIEWS.map(() => 0) };
    for (let view = 0; view < VIEWS.length; view++)
      entry.weights[view] = (entry.weights[view] ?? 0) + (counts[view] ?? 0) * scale;
    this.terms.set(term, entry);
  }

  /** The title's terms and then the heaviest, with repetition damped. */
  best(limit: number): QueryTerm[] {
    const priority = ({ weights: [all = 0, title = 0] }: QueryTerm): number => Math.min(all, 1) + title;
    return [...this.terms.values()]
      .sort((a, b) => priority(b) - priority(a))
      .slice(0, limit)
      .map((entry) => ({
        ...entry,
        weights: entry.weights.map(
          (count) => (count > 1 ? 1 + Math.log(count) : count) * (IMPORTANCE.get(entry.term) ?? 1),
        ),
      }));
  }
}

/** Indexed words that a clipped word begins, the word that it misspells, or the stem that it overshoots. */
function expand(term: string, text: TextIndex): string[] {
  const completions = text.wordsWithPrefix(term).sort((a, b) => a.length - b.length);
  if (completions.length > 0) return completions.slice(0, MAX_EXPANSIONS);
  const close = closeWords(term, text).filter((word) => isSlipOf(term, word));
  if (close.length > 0) return close.slice(0, 1);
  for (let length = term.length - 1; length >= Math.max(5, term.length - 4); length--) {
    if (text.postings(term.slice(0, length)).passages.length > 0) return [term.slice(0, length)];
  }
  return [];
}

function expandUnknownWords(words: TermTally, text: TextIndex): void {
  const unknown = [...words.terms.values()]
    .filter(({ term, weights }) => (weights[1] ?? 0) >= 1 && /^\D{3,}$/.test(term))
    .slice(0, MAX_WORDS)
    .filter(({ term }) => text.postings(term).passages.length === 0);
  for (const { term, weights } of unknown.slice(0, MAX_EXPANDED_WORDS)) {
    const expansions = expand(term, text);
    for (const expansion of expansions)
      words.add(expansion, expansion, weights, 0.7 / Math.sqrt(expansions.length));
  }
}

/** Weighs a task's terms. A title word that the index lacks is expanded by prefix. */
export function buildQuery(analysis: TaskAnalysis, text: TextIndex): Query {
  const [words, phrases, names] = [new TermTally(), new TermTally(), new TermTally()];
  let runsLeft = MAX_RUNS;
  let bodyWords = 0;
  for (const part of analysis.parts) {
    const counts = PART_WEIGHTS[part.kind];
    const runs = wordRuns(part.text.replace(HEDGES, " ")).slice(0, runsLeft);
    runsLeft -= runs.length;
    if (part.kind !== "title" && part.kind !== "noise") bodyWords += runs.length;
    let previous = { whole: "", run: "" };
    for (const run of runs) {
      for (const { whole, terms, spellings } of readWords(run)) {
        terms.forEach((term, at) => {
          if (!isFunctionWord(term)) words.add(term, spellings[at] ?? run, counts);
        });
        const glue = Number(isFunctionWord(whole)) + Number(isFunctionWord(previous.whole));
        if (previous.whole && glue < 2)
          phrases.add(`${previous.whole} ${whole}`, `${previous.run} ${run}`, counts, glue ? 0.5 : 1);
        // Prose spells `QuerySet` and `query_set` as two words.
        if (previous.whole && glue === 0 && part.kind === "title" && previous.run !== run) {
          const joined = foldName(previous.run + run);
          for (const term of tokenize(joined).slice(-1))
            words.add(term, `${previous.run} ${run}`, counts, 0.6);
          names.add(joined, `${previous.run} ${run}`, counts, 0.6);
        }
        previous = { whole, run };
      }
      const name = foldName(run);
      if (name.length > 2 && !isFunctionWord(name)) names.add(name, run, counts);
    }
  }
  for (const { segments, part } of analysis.identifiers) {
    for (const segment of segments.filter((name) => /\w-\w/.test(name))) {
      names.add(foldName(segment), segment, PART_WEIGHTS[part]);
      for (const term of tokenize(foldName(segment)).slice(-1)) words.add(term, segment, PART_WEIGHTS[part]);
    }
  }
  expandUnknownWords(words, text);
  return {
    words: words.best(MAX_WORDS),
    phrases: phrases.best(MAX_PHRASES),
    names: names.best(MAX_NAMES),
    brevity: 1 / (1 + bodyWords / 15),
  };
}
