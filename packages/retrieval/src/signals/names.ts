import { symbolAt } from "../match/corpus.js";
import type { Evidence } from "../match/evidence.js";
import type { Feature } from "../rank/model.js";
import { foldName, wordRuns } from "../text/tokenize.js";
import { type DirectSignal, PART_TRUST, quoted, Tally } from "./shared.js";

/** Credits the definitions of the names that the task writes as code, to whatever `itemOf` makes of each passage. */
export function tallyNames(
  { mentions }: Evidence,
  itemOf: (passage: number) => number,
): Record<"title" | "prose" | "code" | "qualified", Tally> {
  const tallies = { title: new Tally(), prose: new Tally(), code: new Tally(), qualified: new Tally() };
  const counted = new Set<string>();
  for (const { mention, name, passages, isQualified, isLast } of mentions.names) {
    const items = new Set(passages.map(itemOf));
    const part = mention.part === "title" || mention.part === "prose" ? mention.part : "code";
    const isRepeat = counted.has(`${part} ${name}`);
    counted.add(`${part} ${name}`);
    for (const item of items) {
      const share = (isLast ? 1 : 0.6) / items.size;
      if (!isRepeat) tallies[part].add(item, share * PART_TRUST[mention.part], name);
      if (isQualified)
        tallies.qualified.add(item, share * PART_TRUST[mention.part], mention.segments.slice(-2).join("."));
    }
  }
  return tallies;
}

const MAX_NAMESAKES = 8;

/** Title words that are spelled exactly like a definition, though nothing marks them as code. */
function tallyTitleWords({ index, corpus, analysis, definitions }: Evidence): Tally {
  const tally = new Tally();
  const passagesByName = new Map(definitions.terms.map(({ term, passages }) => [term.term, passages]));
  for (const word of new Set(wordRuns(analysis.parts[0]?.text ?? ""))) {
    const passages = [...(passagesByName.get(foldName(word)) ?? [])].filter(
      (passage) => corpus.isSource[corpus.fileOf[passage] ?? 0],
    );
    if (passages.length > MAX_NAMESAKES) continue;
    const files = passages.flatMap((passage) => {
      const file = corpus.fileOf[passage] ?? 0;
      const symbol = symbolAt(index, passage);
      return symbol?.name === word && symbol.kind !== "constant" ? file : [];
    });
    for (const file of files) tally.add(file, 1 / files.length, word);
  }
  return tally;
}

/** Files that define what the task names. */
export const definitionSignal: DirectSignal = (evidence) => {
  const { definitions, corpus } = evidence;
  const { qualified, title, prose, code } = tallyNames(evidence, (passage) => corpus.fileOf[passage] ?? 0);
  return [
    ...Object.entries({ qualified, title, prose, code, plainly: tallyTitleWords(evidence) }).map(
      ([kind, tally]): Feature => ({
        name: `definition.named_${kind}`,
        value: (file) => Math.sqrt(Math.min(2, tally.sum(file))),
        explain: tally.explain((name) => `defines ${name}`),
      }),
    ),
    ...(["all", "title"] as const).map(
      (view): Feature => ({
        name: `definition.${view}`,
        relative: true,
        value: (file) => definitions.file(file, view),
        explain: (file) => `defines ${definitions.wordsIn(file, 2).join(", ")}`,
      }),
    ),
  ];
};

/** The task's words among the names that a file defines. */
export const nameWordSignal: DirectSignal = ({ nameWords }) =>
  (["all", "title"] as const).flatMap((view): Feature[] => [
    {
      name: `symbol_name.${view}`,
      relative: true,
      value: (file) => nameWords.file(file, view),
      explain: (file) => `its names match ${quoted(nameWords.wordsIn(file, 2))}`,
    },
    { name: `symbol_name.best_${view}`, relative: true, value: (file) => nameWords.bestPassage(file, view) },
  ]);

/** Files that use what the task names. */
export const referenceSignal: DirectSignal = ({ references }) =>
  (["all", "title"] as const).map((view) => ({
    name: `reference.${view}`,
    relative: true,
    value: (file) => references.file(file, view),
    explain: (file) => `uses ${references.wordsIn(file, 2).join(", ")}`,
  }));
