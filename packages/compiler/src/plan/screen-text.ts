// From text that a user saw, through its key in a catalogue of any language, to the code that shows it.
import {
  type FileId,
  isCatalog,
  type PackedLists,
  type RepoIndex,
  type TaskAnalysis,
} from "@firstread/contracts";
import type { KeyIndex, KeyPlace } from "@firstread/graph";
import { type Boost, tokenize } from "@firstread/retrieval";

const QUOTE =
  /"([^"\n]{3,120})"|“([^”\n]{3,120})”|„([^“\n]{3,120})“|«([^»\n]{3,120})»|(?<!\w)'([^'\n]{3,120})'(?!\w)/g;
const PLACEHOLDER = /[%$]?\{+[^}]*\}+|%\(?\w*\)?\$?[sd@]|(?<!\w):\w+|<[^>]*>/g;
/** Without quotation marks, this many words of a short task must stand together in a text. */
const WINDOW = 3;
const MAX_UNQUOTED_WORDS = 30;
const MAX_QUOTES = 4;
const MAX_CATALOGS = 4;
const MAX_USERS = 8;
/** In log-odds, for the only file that shows a text. */
const AMOUNT = 4;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const catalogsByPaths = new WeakMap<PackedLists, Set<FileId>>();

function catalogsOf(index: RepoIndex): Set<FileId> {
  const catalogs =
    catalogsByPaths.get(index.pathTerms) ??
    new Set(index.files.flatMap(({ path, role }, file) => (role !== "test" && isCatalog(path) ? file : [])));
  catalogsByPaths.set(index.pathTerms, catalogs);
  return catalogs;
}

function phrasesOf({ parts }: TaskAnalysis): { phrases: string[]; written: string } {
  const written = parts
    .flatMap(({ kind, text }) => (kind === "title" || kind === "prose" ? text : []))
    .join("\n");
  const quotes = [...written.matchAll(QUOTE)].map((match) => wordsOf(match[0]).join(" ")).filter(Boolean);
  const words = wordsOf(written);
  if (quotes.length > 0 || words.length > MAX_UNQUOTED_WORDS)
    return { phrases: quotes.slice(0, MAX_QUOTES), written };
  return { phrases: words.slice(WINDOW - 1).map((_, at) => words.slice(at, at + WINDOW).join(" ")), written };
}

/**
 * The catalogues that may hold a phrase. In one whose keys are read, each entry is a passage, and a single entry must
 * have every word. The others are whole files, and are sought only for words that those lack.
 */
function catalogsHolding(
  index: RepoIndex,
  catalogs: ReadonlySet<FileId>,
  phrases: readonly string[],
): FileId[] {
  const { passageOffsets, passageLengths } = index.text;
  const catalogAt = new Int32Array(passageLengths.length).fill(-1);
  for (const file of catalogs) catalogAt.fill(file, passageOffsets[file], passageOffsets[file + 1]);
  const known = new Map<string, Set<number>>();
  const passagesOf = (term: string): Set<number> => {
    const passages =
      known.get(term) ?? new Set(index.text.postings(term).passages.filter((at) => catalogAt[at] !== -1));
    known.set(term, passages);
    return passages;
  };
  const isEntry = (passage: number): boolean => passage !== passageOffsets[catalogAt[passage] ?? 0];
  const found = phrases.flatMap((phrase) => {
    const sets = tokenize(phrase)
      .map(passagesOf)
      .sort((a, b) => a.size - b.size);
    const whole = [...(sets[0] ?? [])].filter((passage) => sets.every((set) => set.has(passage)));
    const isForeign = whole.length > 0 && sets.some((set) => ![...set].some(isEntry));
    return isForeign ? whole : whole.filter(isEntry);
  });
  return [...new Set(found.map((passage) => catalogAt[passage] ?? 0))];
}

/** The keys of the less indented lines above a line, without the language under which Rails puts them all. */
function groupsAround(lines: readonly string[], at: number): string[] {
  const groups: string[] = [];
  for (let row = at - 1, depth = lines[at]?.search(/\S/) ?? 0; row >= 0 && depth > 0; row--) {
    const [, indent = "", name] =
      /^(\s*)["']?([\w.-]+)["']?\s*(?::|=>)\s*[{[]?\s*$/.exec(lines[row] ?? "") ?? [];
    if (name === undefined || indent.length >= depth) continue;
    depth = indent.length;
    if (depth > 0 || !/^[a-z]{2}(?:[-_]\w+)?$/.test(name)) groups.unshift(name);
  }
  return groups;
}

/** The lines of a catalogue whose text the task holds for the most part, with the key that each is written under. */
function matchingEntries(text: string, phrases: readonly string[], known: ReadonlySet<string>) {
  const lines = text.split("\n");
  const longestWords = phrases.map((phrase) =>
    phrase.split(" ").reduce((a, b) => (b.length > a.length ? b : a)),
  );
  return lines.flatMap((line, at) => {
    const lower = line.toLowerCase();
    if (!longestWords.some((word) => lower.includes(word))) return [];
    const [, name = "", value = line] =
      /^\s*<\w+ [^>]*name="([^"]+)"[^>]*>(.*)/.exec(line) ??
      /^\s*["']?(.+?)["']?\s*(?:=>?|:(?= |"))(.+)/.exec(line) ??
      [];
    const words = wordsOf(value.replace(PLACEHOLDER, " ").replace(/^msg(?:id|str)/, ""));
    const spaced = wordsOf(value).join(" ");
    const matched = words.filter((word) => known.has(word)).length;
    const source = /^msgid "(.*)"/.exec(line.startsWith("msgstr") ? (lines[at - 1] ?? "") : line)?.[1];
    const isMatch =
      phrases.some((phrase) => spaced.includes(phrase)) && matched >= Math.min(0.7 * words.length, 6);
    return isMatch
      ? {
          line: at + 1,
          name: source ?? [...groupsAround(lines, at), name].join("."),
          fit: matched * (matched / words.length),
        }
      : [];
  });
}

/** The files that show a translated text which the task repeats. */
export function screenTextLeads(index: RepoIndex, keys: KeyIndex, analysis: TaskAnalysis): Boost[] {
  const catalogs = catalogsOf(index);
  const { phrases, written } = catalogs.size > 0 ? phrasesOf(analysis) : { phrases: [], written: "" };
  const holders = phrases.length > 0 ? catalogsHolding(index, catalogs, phrases) : [];
  const known = new Set(wordsOf(written));
  const entries = holders
    .slice(0, MAX_CATALOGS)
    .flatMap((file) =>
      matchingEntries(index.readText(file) ?? "", phrases, known).map((entry) => ({ ...entry, file })),
    );
  const bestFit = Math.max(...entries.map(({ fit }) => fit));
  const declarations = entries
    .filter(({ fit }) => fit === bestFit)
    .flatMap(({ file, line, name }): KeyPlace[] => {
      const key = keys.keysOf(file).findLast((each) => each.declares && each.line <= line);
      return key
        ? [{ file, key }]
        : keys.declarationsOf(undefined, { space: "text", name, line, declares: false });
    });
  const users = new Map(
    declarations
      .slice(0, MAX_USERS)
      .flatMap((declaration) =>
        keys.usesOf(declaration).map(({ file }) => [file, declaration.key.name] as const),
      )
      .filter(([file]) => index.files[file]?.role !== "test"),
  );
  if (users.size > MAX_USERS) return [];
  const amount = AMOUNT / Math.sqrt(users.size);
  return [...users].map(([file, name]) => ({
    file,
    signal: "screen_text",
    amount,
    text: `shows the text of ${name}`,
  }));
}
