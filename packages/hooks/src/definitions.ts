import type { CodeSymbol, FileId, RepoIndex } from "@firstread/contracts";
import { definitionAt, FIELDS, foldName } from "@firstread/retrieval/internal/indexing";

/** Whether anything has this name, in any case and with any separators. */
export function isDefined({ text }: RepoIndex, name: string): boolean {
  return text.postings(FIELDS.definition + foldName(name)).passages.length > 0;
}

/** The definitions of a name, in any case and with any separators; none if there are more than `most`. */
export function definitionsOf(
  index: RepoIndex,
  name: string,
  most: number,
): { file: FileId; symbol: CodeSymbol }[] {
  const folded = foldName(name);
  const { passages } = index.text.postings(FIELDS.definition + folded);
  if (passages.length > most) return [];
  return [...passages]
    .sort((a, b) => a - b)
    .flatMap((passage) => {
      const { file, symbol: position } = definitionAt(index, passage);
      const symbol = index.facts(file)?.symbols[position];
      return symbol && foldName(symbol.name) === folded ? { file, symbol } : [];
    });
}
