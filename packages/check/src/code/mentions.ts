import type { Change, Edit } from "../change.js";
import { exactly, isCompound, namesIn } from "./names.js";
import { isMigration, isTemplate, type Mention, type Source } from "./source.js";

const MAX_NAMES = 100;
/** A name that more files have is not new to the repository. */
const MAX_FILES = 6;

const INTERPOLATION = /(?:[$#]|\bf["'].*)\{[^{}"']*$/;

/** What stands before a member's name. */
export const RECEIVER = /([\w$@]+)(?:\(\))?[?!&]?(?:\.|->|::)$/;

/** The compound names on a file's new lines that the file did not have before. */
export function newNames({ diff, before, after }: Edit): string[] {
  const old = new Set(namesIn(before.text));
  const names = new Set(
    diff.added.flatMap(({ line }) => namesIn(after.lines[line - 1]?.slice(0, 500) ?? "")),
  );
  return [...names].filter((name) => isCompound(name) && !old.has(name)).slice(0, MAX_NAMES);
}

/** Every mention of a name, tests and migrations aside, if the change brought it into the repository; else undefined. */
export function mentionsOfNovel({ code, edits, touches }: Change, name: string): Mention[] | undefined {
  const mentions = code.mentions(name, undefined, MAX_FILES)?.filter(({ source }) => source.role !== "docs");
  const isNovel =
    mentions?.every(({ source }) => touches(source.path)) &&
    edits.every(({ before }) => before.find(exactly(name)).length === 0);
  return isNovel
    ? mentions?.filter(({ source }) => source.role !== "test" && !isMigration(source.path))
    : undefined;
}

/** Whether a mention gives a name its meaning or its value. */
export function isWrite({ source, line, before, after }: Mention): boolean {
  return (
    (/^["']?\]?\s*(?:(?:\|\||\?\?|:)?=(?![=~])|\??:(?!:))/.test(after) &&
      !/\?[^:]*$|\bcase $/.test(before) &&
      !(source.path.endsWith(".py") && after.trim() === ":")) ||
    source.declarations.some(
      (each) => each.line === line && (source.lines[line - 1] ?? "").startsWith(each.name, before.length),
    )
  );
}

/** Whether a mention reads a member, or a variable of a template. */
export function isRead(mention: Mention): boolean {
  const { source, before, isQuoted } = mention;
  if (isWrite(mention)) return false;
  if (!isTemplate(source.path)) return (!isQuoted || INTERPOLATION.test(before)) && RECEIVER.test(before);
  return RECEIVER.test(before) || /(?:<%.*|\{)@$|\{\{-? *$|\{%-? *(?:if|elif) (?:not )?$/.test(before);
}

/** Whether a file gives a name its meaning or a value. */
export const writes = (source: Source, name: string): boolean => source.find(exactly(name)).some(isWrite);
