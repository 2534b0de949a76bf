import { type FileId, type FileRole, type SearchIndex, warnOfUnknownOptions } from "@firstread/contracts";
import { tokenize } from "@firstread/retrieval";
import { type Answer, BUDGET, type System } from "../measure/system.js";
import { qualifiedName } from "../suite/gold-functions.js";
import { searchedFiles } from "./searched-files.js";

const K1 = 1.2;
const B = 0.75;

/** Ranks documents, each a list of passages, and gives the positions of the best. */
function rank(index: SearchIndex, query: Map<string, number>, documents: readonly number[][]): number[] {
  const { passageLengths } = index.text;
  const documentOf = new Int32Array(passageLengths.length).fill(-1);
  const lengths = documents.map((passages, at) => {
    for (const passage of passages) documentOf[passage] = at;
    return passages.reduce((sum, passage) => sum + (passageLengths[passage] ?? 0), 0);
  });
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const scores = new Map<number, number>();
  for (const [term, repeats] of query) {
    const { passages, counts } = index.text.postings(term);
    const frequencies = new Map<number, number>();
    passages.forEach((passage, at) => {
      const document = documentOf[passage] ?? -1;
      if (document >= 0) frequencies.set(document, (frequencies.get(document) ?? 0) + (counts[at] ?? 0));
    });
    const rarity = Math.log(1 + (documents.length - frequencies.size + 0.5) / (frequencies.size + 0.5));
    const weight = (1 + Math.log(repeats)) * rarity * (K1 + 1);
    for (const [document, count] of frequencies) {
      const saturation = count / (count + K1 * (1 - B + (B * (lengths[document] ?? 0)) / meanLength));
      scores.set(document, (scores.get(document) ?? 0) + weight * saturation);
    }
  }
  const best = [...scores].sort(([a, first], [b, second]) => second - first || a - b);
  return best.slice(0, BUDGET).map(([document]) => document);
}

function rankFiles(index: SearchIndex, query: Map<string, number>, files: readonly FileId[]): string[] {
  const { passageOffsets } = index.text;
  const documents = files.map((file) => {
    const [first = 0, end = 0] = [passageOffsets[file], passageOffsets[file + 1]];
    return Array.from({ length: end - first }, (_, at) => first + at);
  });
  return rank(index, query, documents).map((at) => index.files[files[at] ?? 0]?.path ?? "");
}

function rankFunctions(
  index: SearchIndex,
  query: Map<string, number>,
  files: readonly FileId[],
): Answer["symbols"] {
  const functions = files.flatMap((file) =>
    (index.facts(file)?.symbols ?? []).flatMap((symbol, at) => {
      const passage = (index.text.passageOffsets[file] ?? 0) + 1 + at;
      return symbol.kind === "function" || symbol.kind === "method" ? [{ file, symbol, passage }] : [];
    }),
  );
  const documents = functions.map(({ passage }) => [passage]);
  return rank(index, query, documents)
    .flatMap((at) => functions[at] ?? [])
    .map(({ file, symbol }) => ({
      path: index.files[file]?.path ?? "",
      name: qualifiedName(symbol),
      startLine: symbol.startLine,
    }));
}

/**
 * Okapi BM25 over whole code files, with the product's tokenizer. The variant without tests also ranks
 * single functions, and test files as a list of their own.
 */
export function bm25Baseline(options: { tests: boolean }): System {
  warnOfUnknownOptions("bm25Baseline", options, { tests: true });
  const { tests } = options;
  return {
    name: tests ? "bm25" : "bm25-no-tests",
    kind: "baseline",
    answer({ index, text }) {
      const query = new Map<string, number>();
      for (const term of tokenize(text)) query.set(term, (query.get(term) ?? 0) + 1);
      const filesOf = (...roles: FileRole[]): FileId[] => searchedFiles(index, roles);
      if (tests) return { files: rankFiles(index, query, filesOf("source", "test")) };
      return {
        files: rankFiles(index, query, filesOf("source")),
        symbols: rankFunctions(index, query, filesOf("source")),
        tests: rankFiles(index, query, filesOf("test")),
      };
    },
  };
}
