import { extname } from "node:path";
import type { Finding } from "@firstread/contracts";
import { isCatalog } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { escaped, exactly, isCompound, namesIn } from "./code/names.js";

const LEAST_LENGTH = 25;
const MAX_LINES = 40;
const MAX_FILES = 25;
/** A line that more files have is an idiom, not a copy. */
const MAX_COPIES = 2;

/** The old lines that a hunk rewrote, each with the line that took its place. */
function rewrittenIn({ diff, before, after }: Edit): { text: string; line: number }[] {
  const kept = new Set(after.lines.map((text) => text.trim()));
  return diff.hunks
    .filter(
      ({ added, removed }) => added.length > 0 && removed.length <= 4 && added.length <= removed.length + 3,
    )
    .flatMap(({ added, removed }) =>
      removed.map(({ line }) => ({ text: before.lines[line - 1]?.trim() ?? "", line: added[0]?.line ?? 1 })),
    )
    .filter(
      ({ text }) =>
        text.length >= LEAST_LENGTH &&
        text.length < 300 &&
        !kept.has(text) &&
        !/^(?:import|from|use|require|alias|export \{|\} from)\b/.test(text),
    )
    .slice(0, MAX_LINES);
}

function copiesOf(change: Change, edit: Edit, text: string): { path: string; line: number }[] {
  const { code } = change;
  const paths = code
    .filesWith(namesIn(text).join(" "))
    .filter((path) => extname(path) === extname(edit.path) && !change.touches(path));
  const copies = (paths.length > MAX_FILES ? [] : paths).flatMap((path) => {
    const source = code.source(path);
    const at =
      source?.role === edit.after.role && source.isLive && source.text.includes(text)
        ? source.lines.findIndex((each) => each.trim() === text)
        : -1;
    return at < 0 ? [] : [{ path, line: at + 1 }];
  });
  return copies.length > MAX_COPIES ? [] : copies;
}

/** Finds a copy of a rewritten line that was left as it was, in a file that tends to change along with the rewritten one. */
export const unchangedTwins: Finder = (change) =>
  change.edits
    .filter(({ path, after }) => after.isLive && after.role !== "test" && !isCatalog(path))
    .flatMap((edit) =>
      rewrittenIn(edit).flatMap(({ text, line }) =>
        (change.hasTime() ? copiesOf(change, edit, text) : [])
          .filter(({ path }) => change.code.coChange(edit.path, path) >= 0.4)
          .map(
            (place): Finding => ({
              kind: "sibling",
              certainty: "likely",
              ...place,
              message: `Has the same line that was rewritten at ${edit.path}:${line}. Make the same change here if it applies.`,
              subject: edit.path,
            }),
          ),
      ),
    );

const LITERAL = /(["'`])([^"'`\n]{6,200})\1/g;
const literalsIn = (text = ""): string[] => [...text.matchAll(LITERAL)].map(([, , literal = ""]) => literal);

/** The strings that a hunk replaced by others, on a line that is otherwise the same. */
function replacedIn({ diff, before, after }: Edit): { old: string; now: string; line: number }[] {
  const frame = (text = ""): string => text.trim().replace(LITERAL, "''");
  return diff.hunks.slice(0, MAX_LINES).flatMap(({ added, removed }) =>
    removed.slice(0, MAX_LINES).flatMap((gone) => {
      const was = before.lines[gone.line - 1];
      const line = added
        .slice(0, MAX_LINES)
        .find((each) => frame(after.lines[each.line - 1]) === frame(was))?.line;
      const now = line ? literalsIn(after.lines[line - 1]) : [];
      return literalsIn(was).flatMap((old, at) =>
        line &&
        now[at] &&
        !after.code.includes(old) &&
        !/^\s*(?:import|from|\})|class(?:Name)?=/.test(`${was}`)
          ? [{ old, now: `${now[at]}`, line }]
          : [],
      );
    }),
  );
}

/** Finds the one or two other places that have a string which the change replaced. */
export const staleStrings: Finder = (change) =>
  change.edits
    .filter(({ path, after }) => after.isLive && after.role === "source" && !isCatalog(path))
    .flatMap((edit) =>
      replacedIn(edit).flatMap(({ old, now, line }) => {
        const { code } = change;
        const isTelling = !/\s/.test(old) && /[_./:{]|[a-z][A-Z]/.test(old);
        const mentions =
          (isTelling &&
            change.hasTime() &&
            code.mentions(old, new RegExp(`(?<=["'\`])${escaped(old)}(?=["'\`])`, "g"))) ||
          [];
        const others = [
          ...new Map(
            mentions
              .filter(({ source }) => source.isLive && source.role === "source")
              .map((each) => [each.source.path, each]),
          ).values(),
        ];
        // If the new string was there already, the line only chose another of two that both stay.
        const isNew = code
          .mentions(now, new RegExp(escaped(now), "g"))
          ?.every(({ source }) => change.touches(source.path));
        return (others.length > MAX_COPIES || others.length === 0 || !isNew ? [] : others)
          .filter(({ source }) => !change.touches(source.path) && !isCatalog(source.path))
          .map(
            ({ source, line: at }): Finding => ({
              kind: "sibling",
              certainty: "likely",
              path: source.path,
              line: at,
              message: `Has the string that was replaced at ${edit.path}:${line}. Make the same change here if the two must agree.`,
              subject: edit.path,
            }),
          );
      }),
    );

/** The calls that a hunk swapped for others, on a line that is otherwise the same. */
function swappedIn({ diff, before, after }: Edit): { old: string; now: string; line: number }[] {
  const kept = new Set(namesIn(after.code));
  return diff.hunks.slice(0, MAX_LINES).flatMap(({ added, removed }) =>
    removed.slice(0, MAX_LINES).flatMap((gone) => {
      const was = namesIn(before.lines[gone.line - 1] ?? "");
      return added.slice(0, MAX_LINES).flatMap(({ line }) => {
        const names = namesIn(after.lines[line - 1] ?? "");
        const [at, another] = was.flatMap((name, place) => (name === names[place] ? [] : place));
        const [old = "", now = ""] = [was[at ?? -1], names[at ?? -1]];
        const isSwap = names.length === was.length && another === undefined && was.length > 1;
        return isSwap && isCompound(old) && before.lines[gone.line - 1]?.includes(`${old}(`) && !kept.has(old)
          ? [{ old, now, line }]
          : [];
      });
    }),
  );
}

/** Finds the last one or two calls of a library's function, when the change swapped another for one that is new to the repository. */
export const staleNames: Finder = (change) =>
  change.edits
    .filter(({ path, after }) => after.isLive && after.role === "source" && !isCatalog(path))
    .flatMap((edit) =>
      swappedIn(edit).flatMap(({ old, now, line }) => {
        const { code, touches } = change;
        const mentions = (change.hasTime() && code.mentions(old, exactly(old))) || [];
        const others = new Map(
          mentions.filter(({ source }) => source.isLive).map((each) => [each.source.path, each.line]),
        );
        const isDeclared = (name: string): boolean =>
          code
            .mentions(name, exactly(name))
            ?.some(({ source }) => source.declarations.some((each) => each.name === name)) ?? true;
        const isNew = code.mentions(now, exactly(now))?.every(({ source }) => touches(source.path));
        if (
          others.size > MAX_COPIES ||
          [...others.keys()].some(touches) ||
          !isNew ||
          isDeclared(old) ||
          isDeclared(now)
        )
          return [];
        const message = `Uses \`${old}\`, which became \`${now}\` at ${edit.path}:${line}. Make the same change here if it applies.`;
        return [...others].map(
          ([path, at]): Finding => ({
            kind: "sibling",
            certainty: "likely",
            path,
            line: at,
            message,
            subject: old,
          }),
        );
      }),
    );
