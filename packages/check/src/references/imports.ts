import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { Finding, Import } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { stemOf } from "../code/codebase.js";
import { likeliestHome } from "../code/homes.js";
import { exportsName, filesImported, isOpenEnded, relativeTarget } from "../code/modules.js";
import { exactly, fold } from "../code/names.js";
import { mayOffer } from "../code/origins.js";
import type { Mention, Source } from "../code/source.js";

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

/** Whether a module has a name to give, itself or through its `export *`. True where that cannot be told. */
function offers(change: Change, module: Source, name: string): boolean {
  const { code } = change;
  if (module.language === "python") {
    const folder = posix.dirname(module.path);
    const isSubmodule = (): boolean =>
      code.withStem(name).some((each) => each.startsWith(folder)) || isOnDisk(change, `${folder}/${name}`);
    return (
      isOpenEnded(module) ||
      module.find(exactly(name)).length > 0 ||
      (module.path.endsWith("__init__.py") && isSubmodule())
    );
  }
  return exportsName(module, name) || mayOffer(code, module.path, name);
}

/** A name that is imported from a package of the project's own, which no file declares. */
function missingInPackage({ code }: Change, { specifier }: Import, name: string): string | undefined {
  const members = code
    .filesWith(specifier)
    .slice(0, MAX_USERS)
    .filter((path) => fold(posix.dirname(path)).endsWith(fold(specifier)))
    .filter((path) => code.source(path)?.facts?.namespace === specifier);
  const isDeclaration = ({ before, after }: Mention): boolean =>
    !/\bprivate\b/.test(before) &&
    /\b(?:class|object|interface|enum|trait|record|typealias|fun|function|val|var|const)\b[^(=]*$/.test(
      before,
    ) &&
    !after.startsWith(".");
  const isUnseen =
    members.length > 0 &&
    code
      .mentions(name, exactly(name))
      ?.every((each) => each.source.role !== "generated" && !isDeclaration(each));
  const isGenerated =
    /^(?:R|BuildConfig|copy)$|Binding$|^Hilt_|^Dagger/.test(name) ||
    code.index.skipped.some(({ path }) => fold(posix.dirname(path)).endsWith(fold(specifier)));
  return isUnseen && !isGenerated
    ? (members.find((path) => code.filesWith(name).includes(path)) ?? members[0])
    : undefined;
}

function missingIn(change: Change, { path, before, after }: Edit, entry: Import): Finding[] {
  const { code } = change;
  const old = before.facts?.imports.filter(({ specifier }) => specifier === entry.specifier) ?? [];
  const place = { kind: "reference", path, line: entry.line } as const;
  const names = entry.names
    .map(({ name }) => name)
    .filter(
      (name) =>
        /^(?!__|default$)\w+$/.test(name) && !old.some((each) => each.names.some((one) => one.name === name)),
    );
  if (/^(?:kotlin|java|php)$/.test(after.language)) {
    return names.flatMap((name): Finding[] => {
      const member = missingInPackage(change, entry, name);
      const message = `Imports \`${name}\`, which \`${entry.specifier}\` does not offer. Add it there, or correct the name.`;
      const neighbours =
        after.facts?.imports
          .filter(({ specifier }) => specifier === entry.specifier)
          .flatMap((each) => each.names.map((one) => one.name)) ?? [];
      const accepts = (each: string): boolean => fold(posix.dirname(each)).endsWith(fold(entry.specifier));
      // Only Kotlin puts several public names in one file.
      const expectedIn =
        member && code.filesWith(name).includes(member)
          ? member
          : member && after.language === "kotlin"
            ? likeliestHome(change, { from: path, neighbours, role: "declares", accepts })
            : undefined;
      return member ? [{ ...place, certainty: "likely", message, subject: name, expectedIn }] : [];
    });
  }
  const files = filesImported(code, after, entry);
  if (files.length === 0) {
    const target = relativeTarget(after, entry);
    if (
      old.length > 0 ||
      !target ||
      /^\.\.|^\.$/.test(target) ||
      BUILT.test(entry.specifier) ||
      isOnDisk(change, target)
    )
      return [];
    const expectedIn = /\.\w+$/.test(posix.basename(target)) ? target : target + posix.extname(path);
    const message = `Imports \`${entry.specifier}\`, and there is no such file. Add it, or correct the path.`;
    return [{ ...place, certainty: "likely", message, subject: entry.specifier, expectedIn }];
  }
  const modules = files.flatMap((file) => code.source(file) ?? []);
  const [module] = modules;
  if (!module || after.language === "ruby") return [];
  return names
    .filter((name) => !modules.some((each) => offers(change, each, name)))
    .map((name) => {
      const message = `Imports \`${name}\`, which ${module.path} does not offer. Add it there, or correct the name.`;
      // A barrel may be missing a line, or the file behind it a definition.
      return {
        ...place,
        certainty: isOpenEnded(module) ? "likely" : "certain",
        message,
        subject: name,
        expectedIn: module.path,
      };
    });
}

/** Finds new imports of a file that is not there, or of a name that its module lacks. */
export const importsOfNothing: Finder = (change) =>
  change.edits.flatMap((edit) =>
    (edit.after.facts?.imports ?? []).flatMap((entry) =>
      change.hasTime() && !isOptional(edit.after, entry) ? missingIn(change, edit, entry) : [],
    ),
  );
