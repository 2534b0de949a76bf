import type { Finding } from "@firstread/contracts";
import { isCatalog } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { fold, isCompound, listed, loosely, namesIn } from "./code/names.js";
import type { Source } from "./code/source.js";

/** A new item of a list, and the old ones around it, nearest first. */
interface Addition {
  name: string;
  line: number;
  siblings: string[];
}

const REACH = 40;
const MAX_SIBLINGS = 8;
const LEAST_SIBLINGS = 3;
const MAX_ADDITIONS = 30;
const MAX_CANDIDATES = 12;
/** The most lines from one sibling to the next in a place that lists them. */
const GAP = 12;
const KEYWORD =
  /^(?:public|private|protected|static|readonly|final|const|let|var|val|case|export|def|func|fun|function|async|required|optional|repeated|this|self|field|attr|string|bool|int\d*|String|import|from|return|if|else|await|new|type|class)$/;

/** The name that a line of a list is about, and what stands before it. */
function itemOf(text: string): { lead: string; name: string } | undefined {
  for (const { 0: name, index } of text.slice(0, 120).matchAll(/[A-Za-z_]\w*/g)) {
    if (KEYWORD.test(name) || /^(?:\.|::|->)\w/.test(text.slice(index + name.length))) continue;
    const lead = text.slice(0, index);
    return /\b(?:import|from|return|if|else|await|def|func|fun|function)\b/.test(lead)
      ? undefined
      : { lead: lead.replace(/\b(?:string|bool|int\d*|String|optional|repeated|required)\b ?/g, ""), name };
  }
  return undefined;
}

function additionsIn({ diff, before, after, isNew }: Edit): Addition[] {
  const old = new Set(namesIn(before.code).map(fold));
  const additions = new Map<string, Addition>();
  for (const { line } of diff.added) {
    const text = after.lines[line - 1]?.slice(0, 500) ?? "";
    const item = itemOf(text);
    const siblings: string[] = [];
    // Local variables, parameters and an element's props are no list that another place must repeat.
    const isListed =
      after.declarations.some((each) => each.line === line && /field|constant/.test(each.what)) ||
      /["':]$|\bcase [\w.]*$/.test(item?.lead ?? "") ||
      (/^\s*\w+:/.test(text) && !/function|method/.test(after.symbolAt(line)?.kind ?? ""));
    if (item && isListed && !old.has(fold(item.name))) {
      const depth = text.search(/\S/);
      const open = new Set([-1, 1]);
      for (let step = 1; step <= REACH; step++) {
        for (const direction of open) {
          const other = after.lines[line - 1 + direction * step];
          if (other === undefined || (other.trim() && other.search(/\S/) < depth)) open.delete(direction);
          else if (!isNew(line + direction * step) && itemOf(other)?.lead === item.lead)
            siblings.push(`${itemOf(other)?.name}`);
        }
      }
      if (!additions.has(item.name)) additions.set(item.name, { name: item.name, line, siblings });
    }
    // A list on one line.
    for (const [list] of text.matchAll(/(?:["':]\w+["']?\s*[,|]\s*){3,}["':]\w+/g)) {
      const names = namesIn(list);
      for (const name of names.filter((each) => !old.has(fold(each))))
        if (!additions.has(name))
          additions.set(name, { name, line, siblings: names.filter((each) => old.has(fold(each))) });
    }
  }
  return [...additions.values()]
    .map((each) => ({ ...each, siblings: [...new Set(each.siblings)].slice(0, MAX_SIBLINGS) }))
    .filter(({ name, siblings }) => name.length > 2 && siblings.length >= LEAST_SIBLINGS)
    .slice(0, MAX_ADDITIONS);
}

/** The first line of a stretch of a file that has all the names close together. */
function listingIn(source: Source, names: string[]): number | undefined {
  const places = names
    .flatMap((name) => source.find(loosely(name)).map(({ line }) => ({ name, line })))
    .sort((first, second) => first.line - second.line);
  let stretch: typeof places = [];
  for (const place of places) {
    if (place.line - (stretch.at(-1)?.line ?? 0) > GAP) stretch = [];
    stretch.push(place);
    if (new Set(stretch.map(({ name }) => name)).size === names.length) return stretch[0]?.line;
  }
  return undefined;
}

function missedBy(
  change: Change,
  { path }: Edit,
  { name, siblings }: Addition,
): (Finding & { score: number })[] {
  const { code } = change;
  const [rarest = [], ...others] = siblings
    .map((each) => code.filesWith(each))
    .sort((first, second) => first.length - second.length);
  const sets = others.map((each) => new Set(each));
  const all = rarest.filter((each) => each !== path && sets.every((set) => set.has(each)));
  if (all.length > MAX_CANDIDATES) return [];
  return all.flatMap((other) => {
    const source =
      change.touches(other) || isCatalog(other) || code.roleOf(other) === "test"
        ? undefined
        : code.source(other);
    const line =
      source?.isLive && source.text.search(loosely(name)) < 0 ? listingIn(source, siblings) : undefined;
    const history = code.coChange(path, other);
    const score = history + siblings.filter(isCompound).length / 20;
    if (line === undefined || (score < 0.3 && !(code.partners(path).size < 20 && all.length <= 2))) return [];
    const message = `Lists ${listed(siblings)}, but not \`${name}\`, which ${path} added beside them. Add it here if it belongs.`;
    return [
      { kind: "sibling", certainty: "likely", path: other, line, message, subject: name, score } as const,
    ];
  });
}

/** Finds places that list the neighbours of a new field, member or option, and lack it. */
export const missedSiblings: Finder = (change) =>
  change.edits
    .filter(
      ({ path, after, diff }) =>
        diff.status === "modified" && after.isLive && after.role !== "test" && !isCatalog(path),
    )
    .flatMap((edit) =>
      additionsIn(edit).flatMap((addition) => (change.hasTime() ? missedBy(change, edit, addition) : [])),
    )
    .sort((first, second) => second.score - first.score)
    .filter(({ path }, at, all) => all.findIndex((each) => each.path === path) === at)
    .map(({ score: _, ...finding }) => finding);
