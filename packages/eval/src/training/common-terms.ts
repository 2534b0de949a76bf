import { analyzeTask, tokenize } from "@firstread/retrieval";
import { compareText } from "../suite/select.js";
import type { SuiteTask } from "../suite/task.js";

/** A repository with fewer tasks says too little about how often a word is used. */
const MIN_TASKS = 10;
/** A word counts for half when this share of tasks use it. Titles are short, so a rarer word is filler there. */
const HALVING_SHARES = { title: 0.025, prose: 0.12 };
const LEAST_IMPORTANCE = 0.3;
const MOST_IMPORTANCE = 0.75;

/** For each term, the share of a typical repository's texts that hold it. One repository's own words get nothing. */
function typicalShares(repos: readonly string[][]): [string, number][] {
  const shares = new Map<string, number[]>();
  for (const texts of repos) {
    const counts = new Map<string, number>();
    for (const term of texts.flatMap((text) => [...new Set(tokenize(text))]))
      counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts) shares.set(term, [...(shares.get(term) ?? []), count / texts.length]);
  }
  return [...shares].map(([term, found]) => [term, found.sort((a, b) => b - a)[repos.length >> 1] ?? 0]);
}

/** What the words count for that tasks use whatever their repository, and which therefore point at no code. */
export function commonTerms(tasks: readonly SuiteTask[]): Record<string, number> {
  const importance = new Map<string, number>();
  for (const [kind, halving] of Object.entries(HALVING_SHARES)) {
    const byRepo = new Map<string, string[]>();
    for (const { repo, task, source } of tasks) {
      const parts = analyzeTask(task).parts.filter((part) => part.kind === kind);
      // A commit's body is not a request.
      if (parts.length === 0 || (kind === "prose" && source === "mined")) continue;
      byRepo.set(repo, [...(byRepo.get(repo) ?? []), parts.map(({ text }) => text).join("\n")]);
    }
    for (const [term, share] of typicalShares(
      [...byRepo.values()].filter(({ length }) => length >= MIN_TASKS),
    ))
      importance.set(term, Math.min(importance.get(term) ?? 1, halving / (halving + share)));
  }
  return Object.fromEntries(
    [...importance]
      .filter(([, weight]) => weight <= MOST_IMPORTANCE)
      .sort(([a], [b]) => compareText(a, b))
      .map(([term, weight]) => [term, Number(Math.max(LEAST_IMPORTANCE, weight).toFixed(2))]),
  );
}
