import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { Finding, Import } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { stemOf } from "../code/codebase.js";
import { filesImported, isOpenEnded, relativeTarget } from "../code/modules.js";
import { exactly } from "../code/names.js";
import type { Source } from "../code/source.js";

const MAX_USERS = 300;
/** A build writes these, so they may be missing from a checkout. */
const BUILT =
  /[$+]|(?:^|[/._-])(?:generated|gen|dist|build|out|target|pkg|version|pb2?|local|env|config|secrets?)(?:[/._-]|$)/i;

/** Whether anything on disk could be the module, such as an ignored or a generated file. */
function isOnDisk({ code }: Change, target: string): boolean {
  const folder = join(code.index.root, posix.dirname(target));
  const name = posix.basename(target);
  if (code.index.skipped.some(({ path }) => path.startsWith(target) || target.startsWith(path))) return true;
  try {
    return (
      existsSync(folder) &&
      readdirSync(folder).some(
        (each) =>
          (each === name || each.startsWith(`${name}.`)) &&
          code.index.fileId(posix.join(posix.dirname(target), each)) === undefined,
      )
    );
  } catch {
    return true;
  }
}

/** Python may try an import and go on without it. */
const isOptional = ({ lines }: Source, { line }: Import): boolean =>
  lines.slice(Math.max(0, line - 4), line).some((text) => /^\s*try\b/.test(text));

/** Finds imports of files that the change deleted or moved. */
export const importsOfDeleted: Finder = (change) => {
  const { code, edits } = change;
  return edits
    .filter(({ diff }) => diff.status === "deleted")
    .flatMap(({ path: gone, before }) => {
      const moved = edits.find(
        ({ diff, after, path }) =>
          diff.status === "added" &&
          (after.text === before.text || posix.basename(path) === posix.basename(gone)),
      );
      const folder = posix.dirname(gone);
      const users = code
        .filesWith(stemOf(gone))
        .toSorted((first, second) => Number(second.startsWith(folder)) - Number(first.startsWith(folder)));
      return users.slice(0, MAX_USERS).flatMap((path): Finding[] => {
        const user = change.hasTime() ? code.source(path) : undefined;
        const entry = user?.facts?.imports.find((each) => {
          const inner =
            user.language === "python"
              ? each.names.map(({ name }) => `${each.specifier.replace(/[^.]$/, "$&.")}${name}`)
              : [];
          return [each.specifier, ...inner.filter((name) => name.endsWith(stemOf(gone)))].some(
            (specifier) => {
              const files = filesImported(code, user, { ...each, specifier });
              return files.includes(gone) && !files.some((file) => code.has(file));
            },
          );
        });
        // A Python folder is a package even without its `__init__.py`.
        if (
          !user ||
          !entry ||
          isOptional(user, entry) ||
          isOnDisk(change, gone.replace(/(?:\/__init__)?\.\w+$/, ""))
        )
          return [];
        const message = moved
          ? `Imports ${gone}, which moved to ${moved.path}. Update the import.`
          : `Imports ${gone}, which was deleted. Update the import, or restore the file.`;
        return [{ kind: "reference", certainty: "certain", path, line: entry.line, message, subject: gone }];
      });
    });
};

function missingIn(change: Change, { path, before, after }: Edit, entry: Import): Finding[] {
  const { code } = change;
  const old = before.facts?.imports.filter(({ specifier }) => specifier === entry.specifier) ?? [];
  const files = filesImported(code, after, entry);
  const place = { kind: "reference", path, line: entry.line } as const;
  if (files.length === 0) {
    const target = relativeTarget(after, entry);
    if (
      old.length > 0 ||
      !target ||
      target.startsWith("..") ||
      target === "." ||
      BUILT.test(entry.specifier) ||
      isOnDisk(change, target)
    )
      return [];
    const expectedIn = /\.\w+$/.test(posix.basename(target)) ? target : target + posix.extname(path);
    return [
      {
        ...place,
        certainty: "likely",
        message: `Imports \`${entry.specifier}\`, and there is no such file. Add it, or correct the path.`,
        subject: entry.specifier,
        expectedIn,
      },
    ];
  }
  const modules = files.flatMap((file) => code.source(file) ?? []);
  const [module] = modules;
  if (!module || modules.some(isOpenEnded) || after.language === "ruby") return [];
  const folder = posix.dirname(module.path);
  return entry.names
    .map(({ name }) => name)
    .filter(
      (name) =>
        /^\w+$/.test(name) &&
        name !== "default" &&
        !name.startsWith("__") &&
        !old.some(({ names }) => names.some((each) => each.name === name)),
    )
    .filter((name) => modules.every((each) => each.find(exactly(name)).length === 0))
    .filter(
      (name) =>
        !module.path.endsWith("__init__.py") ||
        !(
          code.withStem(name).some((each) => each.startsWith(folder)) || isOnDisk(change, `${folder}/${name}`)
        ),
    )
    .map((name) => ({
      ...place,
      certainty: "certain",
      message: `Imports \`${name}\`, which ${module.path} does not have. Add it there, or correct the name.`,
      subject: name,
      expectedIn: module.path,
    }));
}

/** Finds new imports of a file that is not there, or of a name that its module lacks. */
export const importsOfNothing: Finder = (change) =>
  change.edits.flatMap((edit) =>
    (edit.after.facts?.imports ?? []).flatMap((entry) =>
      change.hasTime() && !isOptional(edit.after, entry) ? missingIn(change, edit, entry) : [],
    ),
  );
