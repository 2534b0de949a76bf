import type { Rule } from "../rule.js";
import { isEverywhere } from "../scope.js";
import type { Profile } from "./profile.js";
import type { Situation } from "./situation.js";
import { isCommon } from "./terms.js";
import { DUTIES, type Duty, FIELDS } from "./topics.js";

/** Every weight of selection. Signals run from 0 to 1, and the rest multiply them. */
export const WEIGHTS = {
  commonTerm: 0.4,
  headingTerm: 0.8,
  codeTerm: 0.25,
  pathTerm: 0.35,
  pathTopic: 0.8,
  /** The sum of matches at which the signal reaches 63%. */
  termScale: 1.2,
  namedFile: 0.8,
  namedFolder: 0.45,
  scoped: 0.35,
  /** Globs are a narrower choice of files than a folder. */
  globbed: 0.5,
  looseField: 0.35,
  field: 0.55,
  section: 0.5,
  similarity: 0.8,
  otherField: 0.45,
  otherSubject: 0.4,
  otherLanguage: 0.2,
  noFiles: 0.5,
  force: { firm: 1, plain: 0.9, terse: 0.75, none: 0.55 },
  /** A rule that names no code, path or command is more often a platitude. */
  abstract: 0.9,
  /** Each further rule about a duty that one rule meets. */
  repeat: 0.9,
  /** The power of a rule's size by which its score is divided when the budget is shared out. */
  size: 0.3,
  additional: 0.3,
  /** The least score when the caller has set room aside. */
  toFill: 0.15,
  critical: 0.6,
} as const;

/** What is known of one rule in one situation. */
export interface Match {
  rule: Rule;
  profile: Profile;
  /** The weightiest file in the rule's scope. */
  governed: Situation["files"][number] | undefined;
  /** The weightiest file that the rule names, or names a folder of. */
  named: { path: string; weight: number; isExact: boolean } | undefined;
  similarity: number;
}

/** A signal's strength. Its words are made only for the rules that are selected. */
export interface Signal {
  name: string;
  strength: number;
  text(): string;
}

function signal(name: string, strength: number, text: () => string): Signal {
  return { name, strength, text };
}

function termSignal({ profile }: Match, situation: Situation, rarity: (term: string) => number): Signal {
  const places = new Map<string, number>([
    ...profile.codeTerms.map((term) => [term, WEIGHTS.codeTerm] as const),
    ...profile.headingTerms.map((term) => [term, WEIGHTS.headingTerm] as const),
    ...profile.terms.map((term) => [term, 1] as const),
  ]);
  const shared: { term: string; value: number }[] = [];
  for (const [term, place] of places) {
    const asked = Math.max(
      situation.taskTerms.get(term) ?? 0,
      (situation.pathTerms.get(term) ?? 0) * WEIGHTS.pathTerm,
    );
    // A common word that names both the task and its folder, as "rule" or "command" may, is its subject.
    const isEmpty =
      isCommon(term) &&
      !(situation.taskTerms.get(term) === 1 && situation.pathTerms.has(term) && term !== "test");
    if (asked > 0)
      shared.push({ term, value: asked * place * rarity(term) * (isEmpty ? WEIGHTS.commonTerm : 1) });
  }
  // A long rule shares words by chance.
  const sum =
    shared.reduce((total, { value }) => total + value, 0) / Math.max(1, profile.terms.length / 15) ** 0.5;
  return signal("words", 1 - Math.exp(-sum / WEIGHTS.termScale), () => {
    const best = shared.sort((first, second) => second.value - first.value).slice(0, 3);
    return `shares ${[...new Set(best.map(({ term }) => `"${situation.spelling(term)}"`))].join(", ")} with the task or its files`;
  });
}

/** A section whose heading names the task's subject bears on it as a whole, as the steps of a recipe do. */
function sectionSignal({ profile }: Match, { taskTerms, pathTerms }: Situation): Signal {
  const asked = (term: string): number =>
    Math.max(taskTerms.get(term) ?? 0, (pathTerms.get(term) ?? 0) * WEIGHTS.pathTopic);
  const shares = profile.topics.map(
    (terms) => terms.reduce((sum, term) => sum + asked(term), 0) / terms.length,
  );
  return signal(
    "section",
    WEIGHTS.section * Math.max(0, ...shares) ** 2,
    () => "is in a section about the task's subject",
  );
}

function dutyOf({ profile }: Match, { type, codeWeight }: Situation): { duty?: Duty; weight: number } {
  const [best] = DUTIES.filter(({ name }) => profile.duties.includes(name))
    .map((duty) => ({ duty, weight: (duty.weights[type] ?? 0) * (duty.isForAnyFile ? 1 : codeWeight) }))
    .sort((first, second) => second.weight - first.weight);
  return best ?? { weight: 0 };
}

/** How far a rule is confined to something that the task is not about: 1 for not at all. */
function fit({ profile }: Match, { fields, taskTerms, pathTerms }: Situation): number {
  const inField = Math.max(0, ...profile.confiningFields.map((name) => fields.get(name) ?? 0));
  const onSubject = profile.subjectTerms.some((term) => taskTerms.has(term) || pathTerms.has(term));
  return (
    (profile.confiningFields.length > 0 ? Math.max(inField, WEIGHTS.otherField) : 1) *
    (profile.subjectTerms.length > 0 && !onSubject ? WEIGHTS.otherSubject : 1)
  );
}

/** A rule's signals, and what their joint strength is multiplied by. */
export interface Evidence {
  signals: Signal[];
  factor: number;
  duty: Duty | undefined;
}

/** Force only multiplies, so a rule that nothing ties to the task scores 0 however it is worded. */
export function scoreOf({ signals, factor }: Pick<Evidence, "signals" | "factor">): number {
  return (1 - signals.reduce((rest, { strength }) => rest * (1 - strength), 1)) * factor;
}

/** Weighs what ties one rule to the task. */
export function evidenceFor(match: Match, situation: Situation, rarity: (term: string) => number): Evidence {
  const { rule, profile, governed, named, similarity } = match;
  const isGeneral = rule.scopes.some(isEverywhere);
  if (!isGeneral && !governed && situation.files.length > 0)
    return { signals: [], factor: 0, duty: undefined };

  const fitness = rule.onRequest ? 0 : fit(match, situation);
  const field = FIELDS.find(({ name }) => profile.fields.includes(name) && situation.fields.has(name));
  const { duty, weight } = dutyOf(match, situation);
  const signals = [
    termSignal(match, situation, rarity),
    sectionSignal(match, situation),
    signal(
      "path",
      named ? named.weight * (named.isExact ? WEIGHTS.namedFile : WEIGHTS.namedFolder) : 0,
      () => `names the place of ${named?.path}`,
    ),
    signal(
      "field",
      (field?.isLoose ? WEIGHTS.looseField : WEIGHTS.field) * (situation.fields.get(field?.name ?? "") ?? 0),
      () => `is about ${field?.name}, as the task is`,
    ),
    signal("meaning", WEIGHTS.similarity * similarity, () => "is close to the task in meaning"),
    signal(
      "task_type",
      weight * fitness,
      () => `is about ${duty?.name}, which bears on a ${situation.type.replace("_", " ")} task`,
    ),
    signal(
      "scope",
      isGeneral || !governed
        ? 0
        : (rule.scopes.some(({ globs }) => globs) ? WEIGHTS.globbed : WEIGHTS.scoped) * fitness,
      () => `its file governs ${governed?.path}`,
    ),
  ];
  const isForeign =
    situation.languages.size > 0 &&
    profile.languages.length > 0 &&
    !profile.languages.some((name) => situation.languages.has(name));
  const reach = isGeneral ? 1 : (governed?.weight ?? WEIGHTS.noFiles);
  const factor =
    reach *
    WEIGHTS.force[profile.force] *
    (isForeign ? WEIGHTS.otherLanguage : 1) *
    (rule.text.includes("`") ? 1 : WEIGHTS.abstract);
  return { signals, factor, duty };
}
