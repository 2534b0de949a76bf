// Routes, templates, translations and style classes, which tie files together by a string.
import { posix } from "node:path";
import type { Finding, Key, KeySpace } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { stemOf } from "../code/codebase.js";
import { likeliestHome } from "../code/homes.js";
import { declarersAmong, declarersOf, keysIn, namesakesOf } from "../code/keys.js";
import { movedTo } from "../code/moves.js";
import { escaped, exactly, isCompound } from "../code/names.js";

const MAX_KEYS = 60;
const MAX_USERS = 60;
const UPDATE_OR_RESTORE = "Update this use, or restore it.";
const NOUNS: Partial<Record<KeySpace, string>> = {
  view: "template",
  text: "translation key",
  route_name: "route name",
  route: "route",
  style: "style class",
  setting: "setting",
};

const idOf = ({ space, name, declares }: Key): string => `${declares} ${space} ${name}`;
/** A sentence is its own fallback, and a tool extracts it into the catalogs later. */
const isFixed = ({ name, space }: Key): boolean => space === "route" || /^[\w.:/-]*\w$/.test(name);
const lastPart = ({ name }: Key): string => name.split(/[.:/]/).at(-1) ?? name;

/** The keys that one side of a change has and the other lacks. */
function onlyIn(edit: Edit, side: "before" | "after"): Key[] {
  const seen = new Set(keysIn(edit[side === "after" ? "before" : "after"]).map(idOf));
  const own = edit[side].text === "" ? [] : keysIn(edit[side]);
  const written = own.filter((key, at) => key.declares || at < (edit[side].facts?.keys?.length ?? 0));
  return written
    .filter((key) => NOUNS[key.space] && isFixed(key) && seen.size < seen.add(idOf(key)).size)
    .slice(0, MAX_KEYS);
}

/** What became of the file that a key names, and what to do. */
function fateOfFile(change: Change, edit: Edit, { name }: Key): string {
  const moved = movedTo(change, edit);
  if (moved) return `moved to ${moved}. Use the new name.`;
  return `was deleted${edit.path.endsWith(name) ? "" : ` with ${edit.path}`}. ${UPDATE_OR_RESTORE}`;
}

/** Finds uses of a key or a template that the change removed. */
export const removedKeys: Finder = (change) =>
  change.edits.flatMap((edit) => {
    const { code } = change;
    const { before, path, diff } = edit;
    // Code names a template with its extension, or without.
    const names =
      diff.status === "deleted" ? [posix.basename(path), posix.basename(path).replace(/^_|\..*/g, "")] : [];
    const file = names.map((name): Key => ({ space: "view", name, line: 1, declares: true }));
    const gone =
      before.isLive && before.role !== "test"
        ? [...file, ...onlyIn(edit, "before").filter((key) => key.declares)]
        : [];
    return gone.flatMap((declared) =>
      (change.hasTime() ? namesakesOf(code, declared, MAX_USERS) : [])
        .filter(
          ({ user, key }) =>
            user.isLive && (key.space === declared.space || key.space === "file" || key.space === "any"),
        )
        .filter(
          ({ user, key }) =>
            declarersAmong([before], user.path === path ? before : user, key).includes(before) &&
            declarersOf(code, user, key).length === 0,
        )
        .filter(({ key }) => key.space !== "style" || isCompound(key.name))
        .map(({ user, key }): Finding => {
          // A key that only moved under another may still be found by a prefix that the code adds.
          const isSure =
            /^(?:view|file|route_name|text)$/.test(key.space) &&
            isFixed(key) &&
            edit.after.find(exactly(lastPart(key))).length === 0 &&
            !/\.pot?$/.test(path);
          const fate = file.includes(declared)
            ? fateOfFile(change, edit, key)
            : `is gone from ${path}. ${UPDATE_OR_RESTORE}`;
          const message = `Uses the ${NOUNS[declared.space]} \`${key.name}\`, which ${fate}`;
          return {
            kind: "reference",
            certainty: isSure ? "certain" : "likely",
            path: user.path,
            line: key.line,
            message,
            subject: key.name,
          };
        }),
    );
  });

function unknownIn(change: Change, edit: Edit): Finding[] {
  const { code } = change;
  const { after, path } = edit;
  const used = keysIn(after).filter((key) => !key.declares && isFixed(key));
  return onlyIn(edit, "after").flatMap((key): Finding[] => {
    if (
      key.declares ||
      !edit.isNew(key.line) ||
      !change.hasTime() ||
      declarersOf(code, after, key).length > 0
    )
      return [];
    // Its neighbours show whether such keys are declared in this repository at all, and where.
    const distance = ({ line }: Key): number => Math.abs(line - key.line);
    const neighbours = used
      .filter((each) => each.space === key.space && !edit.isNew(each.line) && each.name !== key.name)
      .sort((first, second) => distance(first) - distance(second))
      .slice(0, 6);
    const homes = neighbours.flatMap((each) => declarersOf(code, after, each).slice(0, 1));
    const [home] = homes;
    if (!home || homes.length < neighbours.length * 0.75 || /\.pot?$/.test(home)) return [];
    // Rails makes a route's name from the blocks around it.
    const isNamedInParts =
      key.space === "route_name" &&
      home.endsWith(".rb") &&
      (code
        .source(home)
        ?.find(new RegExp(`[:"/]${escaped(key.name.replace(/^(?:new|edit)_/, "").split("_")[0] ?? "")}`, "g"))
        .length ?? 0) > 0;
    if (isNamedInParts || (key.space === "view" && code.withStem(stemOf(key.name)).length > 0)) return [];
    const isNamedElsewhere = (code.mentions(key.name, exactly(key.name)) ?? [undefined]).some(
      (each) => !each || !change.touches(each.source.path),
    );
    if (isNamedElsewhere || (key.space === "style" && !isCompound(key.name))) return [];
    const message = `Uses the ${NOUNS[key.space]} \`${key.name}\`, which is declared nowhere. Add it, or correct the name.`;
    return [
      {
        kind: "reference",
        certainty: "likely",
        path,
        line: key.line,
        message,
        subject: key.name,
        expectedIn: key.space === "view" ? undefined : home,
      },
    ];
  });
}

/** Finds new uses of a key or a template that exists nowhere. */
export const unknownKeys: Finder = (change) =>
  change.edits
    .filter(({ after }) => after.isLive && after.role !== "test")
    .flatMap((edit) => unknownIn(change, edit));

/** Finds new translation keys, style classes and settings that nothing uses. */
export const unusedKeys: Finder = (change) =>
  change.edits
    .filter(({ after, path }) => after.isLive && after.role !== "test" && !/\.pot?$/.test(path))
    .flatMap((edit) => {
      const { code } = change;
      const { path, after } = edit;
      const declared = keysIn(after).filter((key) => key.declares && !edit.isNew(key.line));
      return onlyIn(edit, "after").flatMap((key): Finding[] => {
        if (!key.declares || !/^(?:text|style)$/.test(key.space) || !change.hasTime()) return [];
        const isUsed = (each: Key): boolean =>
          code
            .mentions(lastPart(each))
            ?.some(
              ({ source }) =>
                source.path !== path && source.isLive && posix.extname(source.path) !== posix.extname(path),
            ) ?? true;
        const neighbours = declared
          .filter(({ space }) => space === key.space)
          .sort((first, second) => Math.abs(first.line - key.line) - Math.abs(second.line - key.line))
          .slice(0, 4);
        // Where the neighbours are not spelled out in code either, keys are put together at run time.
        if (isUsed(key) || !neighbours.every(isUsed)) return [];
        const expectedIn = likeliestHome(change, {
          from: path,
          neighbours: neighbours.map(lastPart),
          role: "uses",
          accepts: (each) => code.roleOf(each) === "source" && posix.extname(each) !== posix.extname(path),
        });
        const message = `Nothing uses the new ${NOUNS[key.space]} \`${key.name}\`. Use it where it is needed, or remove it.`;
        return [
          {
            kind: "unused",
            certainty: "likely",
            path,
            line: key.line,
            message,
            subject: key.name,
            expectedIn,
          },
        ];
      });
    });
