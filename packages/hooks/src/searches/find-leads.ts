import { listAt, type RepoIndex } from "@firstread/contracts";
import type { SearchLead } from "@firstread/report/internal";
import { foldName } from "@firstread/retrieval/internal/indexing";
import { definitionsOf, isDefined } from "../definitions.js";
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
  let found = definitionsOf(index, folded, MOST_DEFINITIONS);
  if (isEmpty && folded.length >= SHORTEST_MISSPELT && !isDefined(index, folded))
    found = [...new Set(slipsOf(folded))].flatMap((slip) => definitionsOf(index, slip, MOST_DEFINITIONS));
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
  const name = nameOf(pattern.replaceAll("\\", ""));
  const [file, other] = filesCalled(index, name);
  const users = file === undefined || other !== undefined ? [] : [...listAt(index.graph.importedBy, file)];
  return users.length > MOST_USERS
    ? []
    : users.map((user) => ({ kind: "user", name, path: index.files[user]?.path ?? "" }));
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** A file's name in any case, with any separators, and with any of its language's endings. */
function looseName(name: string): string {
  return name
    .replace(/\.[cm]?[jt]sx?$/, ".js")
    .replace(/\.yml$/, ".yaml")
    .replace(/[-_]/g, "")
    .toLowerCase();
}

/** The one file that a pattern would have found in another folder, or spelt another way. */
function fileLeads(index: RepoIndex, pattern: string): SearchLead[] {
  const sought = nameOf(pattern);
  const [loose, stem] = [looseName(sought), looseName(sought.replace(/^\*|\.?\*$/g, ""))];
  const isMeant = (name: string): boolean =>
    sought.endsWith("*") ? name.split(".")[0] === stem : name === loose;
  const exact = filesCalled(index, sought).map((file) => index.files[file]?.path ?? "");
  const paths =
    exact.length > 0
      ? exact
      : index.files.map(({ path }) => path).filter((path) => isMeant(looseName(nameOf(path))));
  const [path, other] = stem === "" ? [] : paths;
  return path === undefined || other !== undefined
    ? []
    : [{ kind: exact.length > 0 ? "file" : "spelling", name: nameOf(path), path }];
}

/** Whether a search's filters let in files of a path's type. */
function admits(filters: readonly string[], path: string): boolean {
  const types = filters.flatMap((filter) => (/^!|[*/]$/.test(filter) ? [] : filter.split(/\W+/)));
  return types.length === 0 || types.includes(path.slice(path.lastIndexOf(".") + 1));
}

/** What the index knows of a search that found nothing, or too much. `wasSearched` tells where it looked. */
export function findLeads(
  index: RepoIndex,
  { kind, pattern, results, output, filters, isInFiles }: Search,
  wasSearched: (path: string) => boolean,
): SearchLead[] {
  const isEmpty = results === 0;
  if (kind === "name") return isEmpty ? fileLeads(index, pattern) : [];
  const seeksDefinition = pattern.split(/\W+/).some((word) => KEYWORD.test(word));
  // That one file lacks a name is the answer, unless the name's definition was sought there.
  if (isInFiles && !(isEmpty && seeksDefinition)) return [];
  const names = [...new Set(namesIn(pattern))];
  const leads = names.flatMap((name) => definitionLeads(index, name, isEmpty));
  if (leads.length === 0) return isEmpty && !isInFiles ? userLeads(index, pattern) : [];
  // Who lists several names, or looks for one in another folder or type of file, wants its uses.
  const wasIn = (path: string): boolean =>
    output.includes(path) || (wasSearched(path) && admits(filters, path));
  const isWanted = ({ kind, path }: SearchLead): boolean =>
    kind === "spelling" || seeksDefinition || (!pattern.includes("|") && wasIn(path));
  return leads.filter((lead) => isWanted(lead) && !output.includes(`${lead.path}:${lead.line}:`));
}
