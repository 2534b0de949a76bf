import type { CodeSymbol, FileFacts, FileId, LineRange } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import { VIEWS } from "../match/query.js";
import type { Feature } from "../rank/model.js";
import { keptWith, remembered } from "../remember.js";
import { foldName, tokenize } from "../text/tokenize.js";
import { tallyCallees } from "./calls.js";
import { localRarityFeatures } from "./local-rarity.js";
import { tallyNames } from "./names.js";
import { type Leads, nameCoverage, Tally } from "./shared.js";
import { ownFrames } from "./stack.js";
import { coverPassages } from "./title.js";
import { reachOf } from "./walk.js";

/** A definition in one of the likeliest files, or the text outside its definitions. */
export interface SymbolCandidate {
  file: FileId;
  symbol: CodeSymbol;
  /** Among its file's symbols; -1 for the text outside them. */
  position: number;
  passage: number;
  /** The passage of the definition around it, or of the file's loose text. */
  parent: number;
  fileProbability: number;
}

const CONSTRUCTOR = /^(?:__init__|__new__|constructor|initialize|__construct|new)$/;

export const isRunnable = ({ kind }: CodeSymbol): boolean => kind === "function" || kind === "method";

const nameTerms = remembered(tokenize, 20_000);
const folded = remembered(foldName, 20_000);
const referenceCounts = keptWith<FileFacts, Uint32Array>();

/** How many references lie up to each line. */
function countReferences({ references }: FileFacts): Uint32Array {
  const counts = new Uint32Array(references.reduce((most, { line }) => Math.max(most, line), 0) + 1);
  for (const { line } of references) counts[line] = (counts[line] ?? 0) + 1;
  for (let line = 1; line < counts.length; line++)
    counts[line] = (counts[line] ?? 0) + (counts[line - 1] ?? 0);
  return counts;
}

/** What a definition is like, whatever the task says. */
function shapeFeatures({ index, corpus }: Evidence): Feature<SymbolCandidate>[] {
  const referencesUpTo = remembered((file: FileId) => {
    const facts = index.facts(file);
    const counts = facts ? referenceCounts(facts, () => countReferences(facts)) : [0];
    return (line: number): number => counts[Math.min(line, counts.length - 1)] ?? 0;
  });
  const kinds: Record<string, (symbol: CodeSymbol) => boolean> = {
    container: ({ kind }) => kind === "class" || kind === "module",
    data: ({ kind }) => kind === "constant" || kind === "type",
    nested: ({ kind, container }) => kind === "function" && container !== undefined,
    constructs: ({ name, container }) => CONSTRUCTOR.test(name) || folded(container ?? "") === folded(name),
    private: ({ exported }) => !exported,
  };
  return [
    ...Object.entries(kinds).map(
      ([kind, isOfKind]): Feature<SymbolCandidate> => ({
        name: `kind.${kind}`,
        value: ({ symbol }) => Number(isOfKind(symbol)),
      }),
    ),
    { name: "kind.rest", value: ({ position }) => Number(position < 0) },
    {
      name: "kind.only_rest",
      value: ({ position, file }) => Number(position < 0 && !index.facts(file)?.symbols.some(isRunnable)),
    },
    { name: "kind.words", value: ({ passage }) => Math.log1p(index.text.passageLengths[passage] ?? 0) / 5 },
    {
      name: "kind.share_of_file",
      value: ({ passage, file }) =>
        Math.sqrt((index.text.passageLengths[passage] ?? 0) / (corpus.fileLengths[file] || 1)),
    },
    { name: "kind.lines", value: ({ symbol }) => Math.log1p(symbol.endLine - symbol.startLine) / 4 },
    {
      name: "kind.calls",
      value({ file, symbol }) {
        const upTo = referencesUpTo(file);
        return Math.log1p(upTo(symbol.endLine) - upTo(symbol.startLine - 1)) / 3;
      },
    },
  ];
}

/** Where the task points: stack frames, line numbers and quoted text. */
function pointerFeatures(evidence: Evidence): Feature<SymbolCandidate>[] {
  const frames = ownFrames(evidence);
  const holds = ({ startLine, endLine }: LineRange, line: number | undefined): boolean =>
    line !== undefined && line >= startLine && line <= endLine;
  const nearestFrame = (
    file: FileId,
    accepts: (frame: (typeof frames)[number]["mention"]) => boolean,
  ): number =>
    frames.reduce(
      (best, { files, mention, depth }) =>
        files.includes(file) && accepts(mention) ? Math.max(best, 1 / (1 + depth / 3)) : best,
      0,
    );
  const [quotes, code] = [new Tally(), new Tally()];
  for (const { passage, strength, quote } of evidence.quotes) quotes.add(passage, strength, quote);
  for (const { passage, strength, quote } of evidence.codeLines) code.add(passage, strength, quote);
  return [
    {
      name: "stack.name",
      value: ({ file, symbol }) =>
        nearestFrame(file, ({ functionName = "" }) => functionName.split(/[.:#]/).at(-1) === symbol.name),
    },
    {
      name: "stack.line",
      value: ({ file, symbol }) =>
        symbol.kind === "class" ? 0 : nearestFrame(file, ({ line }) => holds(symbol, line)),
    },
    {
      name: "named.line",
      value: ({ file, symbol }) =>
        Number(
          symbol.kind !== "class" &&
            evidence.mentions.paths.some(
              ({ files, mention }) => files.includes(file) && holds(symbol, mention.line),
            ),
        ),
    },
    { name: "quote.best", value: ({ passage }) => quotes.most(passage) },
    { name: "quote.code", value: ({ passage }) => code.most(passage) },
  ];
}

/** Features of definitions, from the task and the likeliest files. */
export function symbolFeatures(evidence: Evidence, leads: Leads): Feature<SymbolCandidate>[] {
  const { words, phrases, nameWords, definitions, references, index, query } = evidence;
  const names = tallyNames(evidence, (passage) => passage);
  const callees = tallyCallees(evidence, leads);
  const fields = { phrase: phrases, symbol_name: nameWords, definition: definitions, reference: references };
  const bestIn = remembered((file: FileId) => words.bestPassage(file, "all") || 1);
  const sizeOf = remembered((file: FileId) => Math.log1p(index.facts(file)?.symbols.length ?? 0) / 4);
  const presence = new Map(query.words.map(({ term, weights }) => [term, Math.min(1, weights[0] ?? 0)]));
  const covered = remembered((name: string) =>
    nameCoverage(nameTerms(name).map((term) => presence.get(term) ?? 0)),
  );
  const [inText, inName] = [coverPassages(evidence, words), coverPassages(evidence, nameWords)];
  const bestForTitle = remembered((file: FileId) => words.bestPassage(file, "title") || 1);
  const spoken = new Set(evidence.mentions.names.map(({ name }) => name));
  const { steps, bases } = leads.walk;
  return [
    { name: "file.log_probability", value: ({ fileProbability }) => Math.log(fileProbability + 1e-4) / 4 },
    { name: "file.definitions", value: ({ file }) => sizeOf(file) },
    ...VIEWS.map(
      (view): Feature<SymbolCandidate> => ({
        name: `text.${view}`,
        relative: true,
        value: ({ passage }) => words.passage(passage, view),
      }),
    ),
    { name: "text.in_file", value: ({ passage, file }) => words.passage(passage, "all") / bestIn(file) },
    {
      name: "text.title_in_file",
      value: ({ passage, file }) => words.passage(passage, "title") / bestForTitle(file),
    },
    { name: "text.title_share", value: ({ passage }) => inText[passage] ?? 0 },
    { name: "symbol_name.title_share", value: ({ passage }) => inName[passage] ?? 0 },
    { name: "parent.title_share", value: ({ parent }) => inName[parent] ?? 0 },
    ...steps.map(
      (reached, step): Feature<SymbolCandidate> => ({
        name: `reach.step_${step + 1}`,
        value: ({ passage }) => Math.sqrt(Math.min(1, reached.sum(passage))),
      }),
    ),
    { name: "reach.parent", value: ({ parent }) => Math.sqrt(Math.min(1, reachOf(leads.walk, parent))) },
    { name: "reach.inherited", value: ({ parent }) => bases.most(parent) },
    {
      name: "reach.overridden",
      value: ({ parent, symbol }) => (spoken.has(symbol.name) ? bases.most(parent) : 0),
    },
    ...localRarityFeatures(evidence, leads.files),
    ...(["all", "title"] as const).flatMap((view) =>
      Object.entries(fields).map(
        ([signal, field]): Feature<SymbolCandidate> => ({
          name: `${signal}.${view}`,
          relative: true,
          value: ({ passage }) => field.passage(passage, view),
        }),
      ),
    ),
    { name: "symbol_name.covered", value: ({ symbol }) => covered(symbol.name) },
    {
      name: "parent.text_all",
      relative: true,
      value: ({ parent, symbol }) => (symbol.container ? words.passage(parent, "all") : 0),
    },
    { name: "parent.name_title", relative: true, value: ({ parent }) => nameWords.passage(parent, "title") },
    {
      name: "parent.definition_all",
      relative: true,
      value: ({ parent }) => definitions.passage(parent, "all"),
    },
    { name: "parent.covered", value: ({ symbol }) => covered(symbol.container ?? "") },
    {
      name: "parent.named",
      value: ({ parent }) => Math.sqrt(names.title.most(parent) + names.prose.most(parent)),
    },
    ...Object.entries(names).map(
      ([kind, tally]): Feature<SymbolCandidate> => ({
        name: `definition.named_${kind}`,
        value: ({ passage }) => Math.sqrt(tally.most(passage)),
      }),
    ),
    ...pointerFeatures(evidence),
    { name: "call.callee", value: ({ passage }) => Math.sqrt(callees.sum(passage)) },
    ...shapeFeatures(evidence),
  ];
}
