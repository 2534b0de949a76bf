// Values that are provided and never taken, and definitions that have lost their last use.
import { type Finding, isCatalog } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { likeliestHome } from "./code/homes.js";
import { isRead, isWrite, mentionsOfNovel, newNames } from "./code/mentions.js";
import { exactly, isCompound, namesIn } from "./code/names.js";
import type { Mention } from "./code/source.js";

const REACH = 15;
const MAX_REMOVED = 40;
const KEY = /^\s*(?:(?:self|this)\.|@|["':])?(\w+)["']?\s*(?::(?!:)|=(?!=))/;

/** The keys that are given values around a line, at its depth. */
function keysAround({ source, line, before }: Mention): string[] {
  const depth = (source.lines[line - 1] ?? "").search(/\S/);
  const mark = before.trim();
  return source.lines
    .slice(Math.max(0, line - 1 - REACH), line + REACH)
    .flatMap((text) =>
      text.search(/\S/) === depth && text.trim().startsWith(mark) ? (KEY.exec(text)?.[1] ?? []) : [],
    );
}

function unreadIn(change: Change, edit: Edit): Finding[] {
  return newNames(edit).flatMap((name): Finding[] => {
    const mentions = change.hasTime() ? mentionsOfNovel(change, name) : undefined;
    const first = mentions?.find(
      ({ source, line }) => source === edit.after && KEY.exec(source.lines[line - 1] ?? "")?.[1] === name,
    );
    if (
      !first ||
      /^on[A-Z]/.test(name) ||
      !mentions?.every((each) => isWrite(each) || (each.source === first.source && each.line === first.line))
    )
      return [];
    // A library reads its options out of sight, so the project must be seen to read the keys beside this one.
    const neighbours = keysAround(first).filter((each) => each !== name);
    const expectedIn = likeliestHome(change, { from: edit.path, neighbours, role: "uses" });
    const reader = expectedIn && change.code.source(expectedIn);
    const read = reader ? neighbours.filter((each) => reader.find(exactly(each)).some(isRead)) : [];
    if (!read.some(isCompound) && read.length < 2 && !first.before.endsWith("@")) return [];
    if (change.code.isInMarkup(name)) return [];
    const message = `\`${name}\` is given a value, and nothing reads it. Use it where it is needed, or remove it.`;
    return [
      {
        kind: "unused",
        certainty: "likely",
        path: edit.path,
        line: first.line,
        message,
        subject: name,
        expectedIn,
      },
    ];
  });
}

/** Finds new keys and attributes that are set and never read, beside others that the project reads. */
export const unreadValues: Finder = (change) =>
  change.edits
    .filter(({ after, path }) => after.isLive && after.role === "source" && !isCatalog(path))
    .flatMap((edit) => unreadIn(change, edit));

/** Finds definitions in other files whose last use the change removed. */
export const orphans: Finder = (change) =>
  change.edits
    .filter(({ before, diff }) => before.isLive && before.role === "source" && diff.status === "modified")
    .flatMap(({ path, before, after, diff }) => {
      const kept = new Set(namesIn(after.code));
      const names = new Set(
        diff.removed.flatMap(({ line }) => namesIn(before.lines[line - 1]?.slice(0, 500) ?? "")),
      );
      const gone = [...names].filter(
        (name) =>
          isCompound(name) && !kept.has(name) && !before.declarations.some((each) => each.name === name),
      );
      return gone.slice(0, MAX_REMOVED).flatMap((name): Finding[] => {
        const [only, another] = (change.hasTime() && change.code.mentions(name, undefined, 3)) || [];
        const declared = only?.source.declarations.find(
          (each) => each.name === name && each.line === only.line,
        );
        if (
          !only ||
          another ||
          !declared ||
          !only.source.isLive ||
          change.touches(only.source.path) ||
          change.code.isInMarkup(name)
        )
          return [];
        const message = `Nothing uses the ${declared.what} \`${name}\` now that ${path} does not. Remove it, unless it is used from outside.`;
        return [
          {
            kind: "unused",
            certainty: "likely",
            path: only.source.path,
            line: only.line,
            message,
            subject: name,
          },
        ];
      });
    });
