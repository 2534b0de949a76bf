import { type Finding, isCatalog } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { mentionsOfNovel, newNames } from "./code/mentions.js";
import { escaped, exactly, isCompound, listed } from "./code/names.js";
import type { Mention } from "./code/source.js";

const MAX_NEIGHBOURS = 4;
const MAX_FILES = 12;
/** In lines. A string that follows no word is a neighbour only within its list. */
const REACH = { bare: 3, named: 20 };
/** What opens a string or a symbol, with the attribute or the call that it is for. */
const OPENING = /(?:[\w-]+(?:=|\(| )|)(?:["']|(?<![\w:]):)$/;

/** The old names that a file spells in the same way as a new one, nearest first. */
function neighboursOf({ isNew }: Edit, { source, line, before }: Mention): string[] {
  const [opening] = OPENING.exec(before) ?? [];
  const alike = opening
    ? [...source.code.matchAll(new RegExp(`(?<![\\w:-])${escaped(opening)}(\\w+)(?![\\w./-]| \\w)`, "g"))]
    : [];
  const reach = opening?.length === 1 ? REACH.bare : REACH.named;
  const names = alike
    .map(({ 1: name = "", index }) => ({ name, at: source.lineAt(index) }))
    .filter(({ name, at }) => isCompound(name) && !isNew(at) && Math.abs(at - line) <= reach)
    .sort((first, second) => Math.abs(first.at - line) - Math.abs(second.at - line));
  return [...new Set(names.map(({ name }) => name))].slice(0, MAX_NEIGHBOURS);
}

function unansweredIn(change: Change, edit: Edit): Finding[] {
  const { code, touches } = change;
  return newNames(edit).flatMap((name): Finding[] => {
    const mentions = (change.hasTime() && mentionsOfNovel(change, name)) || [];
    const [first] = mentions;
    const isSpelledOut = ({ source, before, after }: Mention): boolean =>
      source === edit.after && OPENING.test(before) && !/^(?:[\w./-]| \w)/.test(after);
    if (!first || !mentions.every(isSpelledOut)) return [];
    const neighbours = neighboursOf(edit, first);
    const holders = neighbours.map((each) =>
      (code.mentions(each, exactly(each), MAX_FILES) ?? [])
        .filter(({ source }) => source.isLive && source.role === "source" && source !== edit.after)
        .map(({ source }) => source.path),
    );
    const homes = [...new Set(holders[0])].filter((path) => holders.every((each) => each.includes(path)));
    const [expectedIn] = homes.sort(
      (one, other) => code.coChange(edit.path, other) - code.coChange(edit.path, one),
    );
    if (
      !expectedIn ||
      neighbours.length < 2 ||
      homes.length > 2 ||
      homes.some(touches) ||
      isCatalog(expectedIn)
    )
      return [];
    const message = `No other file has \`${name}\`, though ${expectedIn} has ${listed(neighbours)}, which stand beside it. Handle it there if it belongs.`;
    return [
      {
        kind: "sibling",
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

/** Finds a new name in a string or a symbol, such as an action or an event, whose neighbours another file answers. */
export const unansweredNames: Finder = (change) =>
  change.edits
    .filter(
      ({ after, path, diff }) =>
        diff.status === "modified" && after.isLive && after.role !== "test" && !isCatalog(path),
    )
    .flatMap((edit) => unansweredIn(change, edit));
