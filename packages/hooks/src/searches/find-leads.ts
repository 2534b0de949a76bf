import { type CodeSymbol, type FileId, listAt, type RepoIndex } from "@firstread/contracts";
import type { SearchLead } from "@firstread/report/internal";
import { FIELDS, foldName } from "@firstread/retrieval/internal/indexing";
import { filesCalled } from "../speaking/named-files.js";
import type { Search } from "./describe-search.js";

/** More definitions of one name are no answer. */
const MOST_DEFINITIONS = 2;
const MOST_USERS = 3;
const MOST_ALTERNATIVES = 4;
/** In a shorter name, one changed letter makes another word. */
const SHORTEST_MISSPELT = 8;
const LONGEST_NAME = 80;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const KEYWORD =
  /^(?:export|default|async|pub|public|private|static|abstract|func|function|def|fn|class|struct|type|interface|enum|trait|const|let|var|record)$/;

/** The names that a pattern looks for: of each alternative, its one word that is no keyword. */
function namesIn(pattern: string): string[] {
  const alternatives = pattern.split(/\\?\|/);
  if (alternatives.length > MOST_ALTERNATIVES) return [];
  return alternatives.flatMap((alternative) => {
    const words = (alternative.replace(/\\[a-zA-Z]/g, " ").match(/[A-Za-z_][\w-]*/g) ?? []).filter(
      (word) => !KEYWORD.test(word),
    );
    const [name = ""] = words;
    // A plain word is sought as text, and only a compound one as a name.
    return words.length === 1 && name.length <= LONGEST_NAME && /[a-z\d][A-Z_-]|[A-Z]_[A-Z]/.test(name)
      ? name
      : [];
  });
}

/** The definitions of a name, in any case and with any separators. */
function definitionsOf(index: RepoIndex, folded: string): { file: FileId; symbol: CodeSymbol }[] {
  const { passageOffsets } = index.text;
  const { passages } = index.text.postings(FIELDS.definition + folded);
  if (passages.length > MOST_DEFINITIONS) return [];
  return [...passages]
    .sort((a, b) => a - b)
    .flatMap((passage) => {
      const file = passageOffsets.findLastIndex((first) => first <= passage);
      const symbol = index.facts(file)?.symbols[passage - (passageOffsets[file] ?? 0) - 1];
      return symbol && foldName(symbol.name) === folded ? { file, symbol } : [];
    });
}

/** Every word that one slip of the keyboard makes of this one. */
function* slipsOf(word: string): Generator<string> {
  for (let at = 0; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    if (tail) yield head + tail.slice(1);
    if (tail.length > 1) yield head + tail[1] + tail[0] + tail.slice(2);
    for (const letter of LETTERS) {
      yield head + letter + tail;
      if (tail) yield head + letter + tail.slice(1);
    }
  }
}

function definitionLeads(index: RepoIndex, sought: string, isEmpty: boolean): SearchLead[] {
  const folded = foldName(sought);
  let found = definitionsOf(index, folded);
  if (
    isEmpty &&
    folded.length >= SHORTEST_MISSPELT &&
    index.text.postings(FIELDS.definition + folded).passages.length === 0
  )
    found = [...new Set(slipsOf(folded))].flatMap((slip) => definitionsOf(index, slip));
  if (found.length > MOST_DEFINITIONS) return [];
  return (
    found
      // `order` is more likely a variable that is not there than a slip for the type `Order`.
      .filter(({ symbol: { name } }) => name === sought || (isEmpty && name.slice(1) !== sought.slice(1)))
      .map(({ file, symbol: { name, startLine } }) => ({
        kind: name === sought ? "definition" : "spelling",
        name,
        path: index.files[file]?.path ?? "",
        line: startLine,
      }))
  );
}

/** A file's name that no text holds may still be used: without its ending, by a convention or through an index. */
function userLeads(index: RepoIndex, pattern: string): SearchLead[] {
  const name = pattern.replaceAll("\\", "").split("/").at(-1) ?? "";
  const [file, other] = filesCalled(index, name);
  const users = file === undefined || other !== undefined ? [] : [...listAt(index.graph.importedBy, file)];
  return users.length > MOST_USERS
    ? []
    : users.map((user) => ({ kind: "user", name, path: index.files[user]?.path ?? "" }));
}

function fileLeads(index: RepoIndex, pattern: string): SearchLead[] {
  const name = pattern.split("/").at(-1) ?? "";
  const files = filesCalled(index, name);
  return files.length > 1
    ? []
    : files.map((file) => ({ kind: "file", name, path: index.files[file]?.path ?? "" }));
}

/** What the index knows of a search that found nothing, or too much. */
export function findLeads(
  index: RepoIndex,
  { kind, pattern, results, output, isInFiles }: Search,
): SearchLead[] {
  const isEmpty = results === 0;
  if (kind === "name") return isEmpty ? fileLeads(index, pattern) : [];
  // That one file lacks a name is the answer, unless the name's definition was sought there.
  const seeksDefinition = pattern.split(/\W+/).some((word) => KEYWORD.test(word));
  if (isInFiles && !(isEmpty && seeksDefinition)) return [];
  const definitions = namesIn(pattern).flatMap((name) => definitionLeads(index, name, isEmpty));
  if (!isEmpty) return definitions.filter(({ path, line }) => !output.includes(`${path}:${line}:`));
  return definitions.length === 0 && !isInFiles ? userLeads(index, pattern) : definitions;
}
