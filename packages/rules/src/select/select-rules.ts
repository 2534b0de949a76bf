import { InputError, warnOfUnknownOptions } from "@firstread/contracts";
import type { Rule } from "../rule.js";
import { splitText } from "../rule-text.js";
import { scopeTest } from "../scope.js";
import { type Profile, profilesOf } from "./profile.js";
import type { ExplainedRule, RuleQuery } from "./query.js";
import { quoted } from "./quote.js";
import { type Evidence, evidenceFor, type Match, scoreOf, WEIGHTS } from "./score.js";
import { type Situation, situationOf } from "./situation.js";

const DEFAULT_BUDGET = 500;
/** In a long file, dozens of rules pass any fixed score, and those past the first few are mostly noise. */
const DEFAULT_COUNT = 8;
const BYTES_PER_TOKEN = 4;
const MAX_CRITICAL = 5;
/** A rule costs attention however short it is. */
const OVERHEAD_BYTES = 80;

interface Candidate extends Evidence {
  rule: Rule;
  profile: Profile;
}

/** From 1 for a term that one rule has, towards 0 for one that all have. */
function rarityIn(profiles: readonly Profile[]): (term: string) => number {
  const counts = new Map<string, number>();
  for (const { terms, headingTerms } of profiles) {
    for (const term of new Set([...terms, ...headingTerms])) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  // Among a handful of rules, a term that several have is still telling.
  const total = profiles.length + 20;
  return (term) => Math.log(total / (counts.get(term) ?? 1)) / Math.log(total);
}

function namedFile({ paths }: Profile, { files }: Situation): Match["named"] {
  let best: Match["named"];
  for (const pattern of paths) {
    const body = pattern
      .replace(/^\/|\/$/g, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+(?:\/\*+)*/g, ".*");
    if (body.split(".*").length > 4) continue;
    const matcher = new RegExp(`(?:^|/)${body}(/|$)`);
    for (const { path, weight } of files) {
      const found = matcher.exec(path);
      const isExact = found?.[1] === "" && !pattern.includes("*");
      if (found && (!best || weight + Number(isExact) > best.weight + Number(best.isExact)))
        best = { path, weight, isExact };
    }
  }
  return best;
}

async function similarities(rules: readonly Rule[], { task, similarity }: RuleQuery): Promise<number[]> {
  if (!similarity) return [];
  const texts = rules.map(({ text, headings }) =>
    [...headings.slice(-1), splitText(text).statement].join(": "),
  );
  const values = await similarity(task, texts);
  if (values.length !== texts.length) {
    throw new InputError(
      "bad_similarity",
      `The similarity function gave ${values.length} numbers for ${texts.length} texts. Return one for each.`,
    );
  }
  return Array.from(values, (value) => Math.min(1, Math.max(0, value || 0)));
}

/** Ten ways to run the tests would crowd out all else. The best keeps its weight, and the others lose more and more. */
function dampRepeats(candidates: Candidate[]): void {
  const counts = new Map<Evidence["duty"], number>();
  const repeats = candidates
    .filter(({ duty }) => duty?.isMetOnce)
    .map((each) => ({ each, score: scoreOf(each) / each.rule.text.length ** 0.05 }));
  for (const { each } of repeats.sort((first, second) => second.score - first.score)) {
    const count = counts.get(each.duty) ?? 0;
    counts.set(each.duty, count + 1);
    const signal = each.signals.find(({ name }) => name === "task_type");
    if (signal) signal.strength *= Math.max(0.5, WEIGHTS.repeat ** Math.max(0, count - 1));
  }
}

/** The rules that bear on a task and fit a budget: the critical ones, then the additional ones, each best first. */
export async function selectRules(rules: readonly Rule[], query: RuleQuery): Promise<ExplainedRule[]> {
  warnOfUnknownOptions("selectRules", query, {
    task: true,
    taskType: true,
    files: true,
    budget: true,
    similarity: true,
  });
  if (query.budget !== undefined && !(query.budget >= 0)) {
    throw new InputError(
      "bad_budget",
      `The budget for rules is ${query.budget}. Give a number of tokens from 0 up.`,
    );
  }
  if (rules.length === 0) return [];
  const situation = situationOf(query);
  const files = [...situation.files].sort((first, second) => second.weight - first.weight);
  const profiled = profilesOf(rules);
  const rarity = rarityIn(profiled.map(({ profile }) => profile));
  const governs = await scopeTest(rules.flatMap(({ scopes }) => scopes));
  const closeness = await similarities(rules, query);
  const all = profiled.map(({ rule, profile }, at): Candidate => {
    const governed = files.find(({ path }) => governs(rule.scopes, path));
    const match = {
      rule,
      profile,
      governed,
      named: namedFile(profile, situation),
      similarity: closeness[at] ?? 0,
    };
    return { rule, profile, ...evidenceFor(match, situation, rarity) };
  });
  dampRepeats(all);
  // By default the number of rules runs out before their room does.
  const power = query.budget === undefined ? 0 : WEIGHTS.size;
  const candidates = all
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate) }))
    .filter(({ score }) => score >= (query.budget === undefined ? WEIGHTS.additional : WEIGHTS.toFill))
    .map((candidate) => {
      const text = quoted(candidate.rule, situation);
      const bytes = Buffer.byteLength(text);
      return { ...candidate, text, bytes, worth: candidate.score / (bytes + OVERHEAD_BYTES) ** power };
    });

  let room = (query.budget ?? DEFAULT_BUDGET) * BYTES_PER_TOKEN;
  const kept = candidates
    .sort((first, second) => second.worth - first.worth)
    .filter(({ bytes }) => {
      if (bytes > room) return false;
      room -= bytes;
      return true;
    })
    .slice(0, query.budget === undefined ? DEFAULT_COUNT : undefined)
    .sort((first, second) => second.score - first.score);
  const critical = kept
    .filter(({ score, profile }) => score >= WEIGHTS.critical && /firm|plain/.test(profile.force))
    .slice(0, MAX_CRITICAL);
  return [...new Set([...critical, ...kept])].map((candidate) => ({
    text: candidate.text,
    path: candidate.rule.path,
    line: candidate.rule.line,
    score: Math.round(candidate.score * 1000) / 1000,
    tier: critical.includes(candidate) ? "critical" : "additional",
    reasons: candidate.signals
      .filter(({ strength }) => strength >= 0.1)
      .sort((first, second) => second.strength - first.strength)
      .map(({ name, text }) => ({ signal: name, text: text() })),
  }));
}
