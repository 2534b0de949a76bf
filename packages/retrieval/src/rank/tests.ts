import { type FileId, languageFamily, listAt, type TestCase } from "@firstread/contracts";
import { folders, moduleNames } from "../match/by-path.js";
import type { Evidence } from "../match/evidence.js";
import { topPositions } from "../match/top-positions.js";
import { tallyCoChanges } from "../signals/history.js";
import { tallyEdges, testedNames } from "../signals/links.js";
import { type Leader, pathOf, type Relations, Tally } from "../signals/shared.js";
import { foldName } from "../text/tokenize.js";
import { conditionsOf } from "./files.js";
import { type Feature, type Scored, score, tabulate } from "./model.js";

const CO_CHANGED_TESTS = 15;
/** Following a target through the graph is the costly part, and an unlikely one adds nothing. */
const MIN_LINKED_PROBABILITY = 0.05;
const CASES_PER_TEST = 3;
const OWN_EVIDENCE =
  /^(?:text|path|named|stack|symbol_name|reference|history|telling_words|churn)\.|^kind\.(?:length|depth|importers)$/;

const RELATION_TEXT: Record<string, (target: string) => string> = {
  self: () => "has its own tests",
  named: (target) => `named after ${target}`,
  imports: (target) => `imports ${target}`,
  indirect: (target) => `reaches ${target} indirectly`,
  co_change: (target) => `changes along with ${target}`,
};

/** The share of the targets' path terms that a test's path repeats. */
function pathLikeness({ index }: Evidence, targets: readonly Leader[]): (test: FileId) => number {
  const withTerms = targets.map(({ file, probability }) => ({
    probability,
    terms: listAt(index.pathTerms, file),
  }));
  return (test) => {
    const ownTerms = listAt(index.pathTerms, test);
    const own = new Set(ownTerms);
    return withTerms.reduce((sum, { terms, probability }) => {
      let shared = 0;
      for (let at = 0; at < terms.length; at++) if (own.has(terms[at] as number)) shared++;
      return sum + (probability * shared) / Math.sqrt(Math.max(1, terms.length * ownTerms.length));
    }, 0);
  };
}

/** Scores tests by their own match with the task and by their ties to the targets. */
export function rankTests(
  evidence: Evidence,
  direct: Scored<FileId>,
  targets: readonly Leader[],
  relations: Relations,
  model: Record<string, number>,
): Scored<FileId> {
  const { index } = evidence;
  const isTest = (file: FileId): boolean => index.files[file]?.role === "test";
  const linked = new Tally();
  for (const { file: target, probability } of targets
    .filter((target, rank) => rank === 0 || target.probability >= MIN_LINKED_PROBABILITY)
    .slice(0, 4)) {
    for (const { file, score: strength, relation } of relations.tests([target])) {
      linked.add(file, probability * strength, RELATION_TEXT[relation]?.(pathOf(index, target)) ?? relation);
    }
  }
  const coChanged = tallyCoChanges(index, targets);
  const importing = tallyEdges(index.graph.importedBy, index.graph.imports, targets);
  const oftenChanged = coChanged
    .entries()
    .filter(([file]) => isTest(file))
    .sort((a, b) => b[1] - a[1])
    .slice(0, CO_CHANGED_TESTS);
  const candidates = [
    ...new Set([
      ...direct.items.filter(isTest),
      ...[...linked.entries(), ...oftenChanged].map(([file]) => file),
    ]),
  ].sort((a, b) => a - b);

  const shareOfTargets = (matches: (target: FileId) => boolean): number =>
    targets.reduce((sum, { file, probability }) => sum + (matches(file) ? probability : 0), 0);
  const targetNames = new Map(targets.map(({ file }) => [file, foldName(moduleNames(index)(file))]));
  const [folderAt, testedName] = [folders(index), testedNames(index)];
  const familyOf = (file: FileId): string => languageFamily(index.files[file]?.language);
  const features: Feature[] = [
    {
      name: "test_link.graph",
      value: (test) => Math.sqrt(linked.sum(test)),
      explain: linked.explain((text) => text),
    },
    {
      name: "test_link.named",
      value(test) {
        const name = testedName(test);
        return shareOfTargets((target) => targetNames.get(target) === name);
      },
    },
    { name: "test_link.imports", value: (test) => Math.sqrt(importing.sum(test)) },
    { name: "test_link.path", relative: true, value: pathLikeness(evidence, targets) },
    {
      name: "test_link.folder",
      value: (test) => shareOfTargets((target) => folderAt(target) === folderAt(test)),
    },
    {
      name: "test_link.package",
      value: (test) =>
        shareOfTargets((target) => index.files[target]?.package === index.files[test]?.package),
    },
    {
      name: "co_change.files",
      value: (test) => Math.sqrt(coChanged.sum(test)),
      explain: coChanged.explain((target) => `changes along with ${pathOf(index, target)}`),
    },
    {
      name: "kind.same_language",
      value: (test) => shareOfTargets((target) => familyOf(target) === familyOf(test)),
    },
    { name: "co_change.relative", relative: true, value: coChanged.sum },
    { name: "kind.has_cases", value: (test) => Number((index.facts(test)?.testCases.length ?? 0) > 0) },
    { name: "kind.inline", value: (test) => Number(!isTest(test)) },
    ...direct.features.filter(({ name }) => OWN_EVIDENCE.test(name)),
  ];
  return score(candidates, features, tabulate(candidates, features), model, conditionsOf(evidence));
}

/** The cases of a test file that match the task best. */
export function bestCases({ index, words, nameWords, references }: Evidence, test: FileId): TestCase[] {
  const facts = index.facts(test);
  if (!facts) return [];
  const first = (index.text.passageOffsets[test] ?? 0) + 1 + facts.symbols.length;
  const scores = facts.testCases.map((_, at) =>
    [words, nameWords, references].reduce(
      (sum, field) => sum + field.passage(first + at, "all") + field.passage(first + at, "title"),
      0,
    ),
  );
  const best = topPositions(scores, CASES_PER_TEST);
  return best
    .filter((at) => (scores[at] ?? 0) >= 0.6 * (scores[best[0] ?? 0] ?? 0))
    .flatMap((at) => facts.testCases[at] ?? []);
}
