import { languageFamily } from "@firstread/contracts";
import { grammarSource } from "@firstread/syntax/internal";
import type { ChangedFile, Side } from "../check/changed-file.js";
import { constructHits } from "../check/code/construct-hits.js";
import { lineFinder } from "../check/lexical.js";
import type { Match } from "./matcher/protocol.js";
import { search } from "./matcher/search.js";
import { CheckError, type Layer, listOf, type Matcher, type Several, type Structure } from "./spec.js";

/** A match in a file. One that `isDoubtful` may be something else of the same name. */
export interface Hit extends Match {
  file: ChangedFile;
  isDoubtful?: boolean;
}

const MAX_PARSED_LENGTH = 400_000;
const ALIASES: Record<string, string> = {
  ...{ js: "javascript", jsx: "javascript", ts: "typescript", py: "python", rb: "ruby", rs: "rust" },
  ...{ golang: "go", kt: "kotlin", cs: "csharp", "c#": "csharp", "c++": "cpp", ex: "elixir", bash: "shell" },
};

/** The languages that a structure is for, by the names that files have. */
export function languagesOf({ language }: Structure): string[] {
  return listOf(language).map((written) => {
    const name = Object.hasOwn(ALIASES, written.toLowerCase())
      ? `${ALIASES[written.toLowerCase()]}`
      : written.toLowerCase();
    if (grammarSource("", name)) return name;
    throw new CheckError("check_invalid", `there is no parser for ${written}; use \`text\` or \`regex\``);
  });
}

async function structureMatches(
  structure: Structure,
  file: ChangedFile,
  side: Side,
): Promise<Match[] | undefined> {
  const { language: _, constraints, utils, ...rule } = structure;
  const languages = languagesOf(structure);
  const isNamed =
    languages.includes(file.language) || (file.language === "terraform" && languages.includes("hcl"));
  const isScript = (name: string): boolean => languageFamily(name) === "javascript";
  const isKin =
    isScript(file.language) &&
    languages.some((name) => isScript(name) && (name === "javascript" || file.language !== "javascript"));
  const parsed =
    (isNamed || isKin) && file[side].length <= MAX_PARSED_LENGTH && grammarSource(file[side], file.language);
  if (!parsed) return undefined;
  try {
    const { source: text, grammar, file: grammarFile } = parsed;
    return await search({ text, grammar, grammarFile, config: { rule, constraints, utils } });
  } catch (error) {
    // A kindred grammar may lack a kind of node, as TypeScript's lacks JSX.
    if (!isNamed && error instanceof CheckError && error.code === "check_invalid") return undefined;
    throw error;
  }
}

function layerOf(file: ChangedFile, side: Side, layer: Layer = "code"): string {
  return layer === "anywhere" ? file[side] : file.layers(side)[layer];
}

function textMatches(text: string, wanted: string): Match[] {
  const lineAt = lineFinder(text);
  const matches: Match[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length))
    matches.push({ line: lineAt(at), endLine: lineAt(at + wanted.length - 1) });
  return matches;
}

async function matchesOf(matcher: Matcher, file: ChangedFile, side: Side): Promise<Match[] | undefined> {
  if ("language" in matcher) return structureMatches(matcher, file, side);
  if ("code" in matcher || "construct" in matcher) return constructHits(matcher, file, side);
  // Prose that mentions a thing is not code that has it.
  if ((matcher.in ?? "code") === "code" && file.role === "docs") return undefined;
  const text = layerOf(file, side, matcher.in);
  return "text" in matcher ? textMatches(text, matcher.text) : search({ text, regex: matcher.regex });
}

/** Where one side of a file has any of the things. Undefined if it is not a file that could. */
export async function hitsIn(
  matchers: Several<Matcher>,
  file: ChangedFile,
  side: Side,
): Promise<Hit[] | undefined> {
  if (file[side] === "") return undefined;
  let hits: Hit[] | undefined;
  for (const matcher of listOf(matchers)) {
    const matches = await matchesOf(matcher, file, side);
    if (matches) hits = [...(hits ?? []), ...matches.map((match) => ({ ...match, file }))];
  }
  return hits?.sort((first, second) => first.line - second.line);
}

/** Finds hits in one side of a file; undefined if it is not a file that could have any. */
export type Finder = (file: ChangedFile, side: Side) => Promise<Hit[] | undefined>;

/** What a change did to the things that a finder finds. */
export interface Balance {
  /** The files with new lines that could have had any. */
  read: ChangedFile[];
  /** Those that the change brought in. One that was moved, or whose line was only edited, is not among them. */
  fresh: Hit[];
  /** Old ones on new lines. */
  touched: Hit[];
  gone: Hit[];
}

/** Compares the hits on the two sides of some files. */
export async function balanceOf(find: Finder, files: readonly ChangedFile[]): Promise<Balance> {
  const read: ChangedFile[] = [];
  let [now, old]: [Hit[], Hit[]] = [[], []];
  for (const file of files) {
    const after = file.added.length > 0 ? await find(file, "after") : undefined;
    if (after) read.push(file);
    now = now.concat(after ?? []);
    if (after?.length || file.removed.length > 0) old = old.concat((await find(file, "before")) ?? []);
  }
  const split = new Map<string, string[]>();
  const textAt = ({ file, line }: Hit, side: Side): string => {
    const lines = split.get(side + file.path) ?? file[side].split("\n");
    split.set(side + file.path, lines);
    return lines[line - 1]?.trim() ?? "";
  };
  const numbers = new Map<string, Map<number, number>>();
  /** The position of the hunk that has the line; undefined for an unchanged one. */
  const hunkAt = (file: ChangedFile, side: Side, line: number): number | undefined => {
    const own =
      numbers.get(side + file.path) ??
      new Map(
        file.hunks.flatMap((hunk, at) =>
          hunk[side === "after" ? "added" : "removed"].map((each) => [each.line, at]),
        ),
      );
    numbers.set(side + file.path, own);
    return own.get(line);
  };
  const isOnNewLines = ({ file, line, endLine }: Hit): boolean => {
    for (let at = line; at <= endLine; at++) if (hunkAt(file, "after", at) !== undefined) return true;
    return false;
  };
  /** Takes out the new and old hits that have the same key, one for one. */
  const pairOff = (keyOf: (hit: Hit, side: Side) => string | undefined): void => {
    const waiting = new Map<string | undefined, Hit[]>();
    for (const hit of old) {
      const key = keyOf(hit, "before");
      if (!waiting.get(key)?.push(hit)) waiting.set(key, [hit]);
    }
    now = now.filter((hit) => {
      const key = keyOf(hit, "after");
      return key === undefined || !waiting.get(key)?.pop();
    });
    old = [...waiting.values()].flat();
  };
  const onNewLines = now.filter(isOnNewLines);
  const hunkOf = (hit: Hit, side: Side): number | undefined => hunkAt(hit.file, side, hit.line);
  pairOff((hit, side) =>
    hunkOf(hit, side) === undefined ? `${hit.file.path} ${textAt(hit, side)}` : undefined,
  );
  old = old.filter((hit) => hunkOf(hit, "before") !== undefined);
  pairOff(textAt);
  pairOff((hit, side) => `${hit.file.path} ${hunkOf(hit, side)}`);
  const fresh = new Set(now.filter(isOnNewLines));
  return { read, fresh: [...fresh], touched: onNewLines.filter((hit) => !fresh.has(hit)), gone: old };
}

/** {@link balanceOf} for the things that a check names. */
export function matchedIn(matchers: Several<Matcher>, files: readonly ChangedFile[]): Promise<Balance> {
  return balanceOf((file, side) => hitsIn(matchers, file, side), files);
}
