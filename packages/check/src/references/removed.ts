import { posix } from "node:path";
import { type Finding, type Import, isCatalog, languageFamily } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import type { Declaration } from "../code/declarations.js";
import { exportsName, isOpenEnded, isScript, modulesImported } from "../code/modules.js";
import { successorOf } from "../code/moves.js";
import { escaped, exactly, isCompound } from "../code/names.js";
import { importOfName, isWildcard, mayOffer, passedOn, resolvesTo, usersOf } from "../code/origins.js";
import { mayBind } from "../code/scopes.js";
import { isTemplate, type Mention, type Source } from "../code/source.js";
import { isFilterOrTag, isRegistered } from "../code/templates.js";

const MAX_USERS = 200;
/** In these, a bare name may be a member of the class around it, or of the package. */
const NEEDS_NO_IMPORT = /\.(?:rb|rake|exs?|swift|dart|kt|java|cs|go|php|scala)$/;
const MEMBER = /(?:[\w)\]?!]\.|->|::)$|^\s*\.$/;
/** What stands before a Ruby symbol that names a method to be called. */
const CALLBACK =
  /^\s*(?:(?:\w+_)?(?:before|after|around)_\w+|validate|helper_method)[ (](?::[\w?!]+, )*:$|\b(?:if|unless): :$/;

/** Whether the file, or its package, may still offer a top-level name. */
function isStillOffered({ code }: Change, { path, before }: Edit, name: string): boolean {
  if (mayOffer(code, path, name)) return true;
  if (/^(?:javascript|python|rust)$/.test(languageFamily(before.language))) return false;
  const isOfPackage = (other: Source): boolean =>
    other.facts?.namespace === before.facts?.namespace &&
    (before.language !== "go" || posix.dirname(other.path) === posix.dirname(before.path));
  const folder = `${posix.dirname(before.path)}/`;
  // A generated file of the package is not indexed, and may have it.
  const isPartlyUnseen =
    before.language === "go" &&
    code.index.skipped.some(({ path }) => path.startsWith(folder) && path.endsWith(".go"));
  return (
    isPartlyUnseen ||
    code
      .filesWith(name)
      .slice(0, MAX_USERS)
      .some((path) => {
        const other = code.source(path);
        return (
          other &&
          (isOfPackage(other) || other.role === "generated") &&
          // Dart calls an inherited method by its bare name too.
          other.declarations.some(
            (each) => each.name === name && (!each.owner || each.owner === name || other.language === "dart"),
          )
        );
      })
  );
}

/** Whether a class may get a member from elsewhere: it has a base, makes members at run time, or still has the name. */
function mayInherit({ code }: Change, { after }: Edit, { name, owner }: Declaration): boolean {
  const type = after.declarations.find((each) => each.name === owner && each.what === "class");
  const head = after.lines.slice((type?.symbol?.startLine ?? 1) - 1, (type?.line ?? 0) + 2).join(" ");
  const isPlain = new RegExp(
    `^\\s*(?:export |default |final )*class ${escaped(owner ?? "")}\\s*(?:\\(\\))?\\s*[:{]`,
  ).test(head);
  return (
    !type ||
    !isPlain ||
    !/^(?:python|php|typescript|tsx|javascript)$/.test(after.language) ||
    after.facts?.hasSyntaxErrors !== false ||
    /__getattr|__call|setattr\(|Object\.assign\(|\.prototype\b|^[ \t]+use \w/m.test(after.bare) ||
    (code.mentions(name, exactly(name), MAX_USERS)?.some(
      (each) =>
        // In PHP, no assignment makes a method.
        (after.language !== "php" &&
          languageFamily(each.source.language) === languageFamily(after.language) &&
          /^\s*[:=](?!=)/.test(each.after)) ||
        each.source.declarations.some(
          (one) =>
            one.name === name &&
            one.line === each.line &&
            (each.source === after || code.source(each.source.path)?.text.includes(`${owner}`)),
        ),
    ) ??
      true)
  );
}

/** The uses that surely mean the definition. */
function resolvedUses(change: Change, edit: Edit, gone: Declaration): { path: string; line: number }[] {
  const { code } = change;
  const { name, owner, line } = gone;
  const symbol =
    gone.symbol ??
    (gone.what === "constant"
      ? ({ name, kind: "constant", exported: true, startLine: line, endLine: line } as const)
      : undefined);
  if (!symbol || (owner ? mayInherit(change, edit, gone) : isStillOffered(change, edit, name))) return [];
  // A module that is gone altogether is reported at its imports.
  const isReportedElsewhere =
    edit.diff.status === "deleted" && /^(?:javascript|python)$/.test(languageFamily(edit.before.language));
  return [...(isReportedElsewhere ? [] : usersOf(change, edit.path, name))].flatMap((user) => {
    const { path } = user;
    if (!user.facts || user.role === "docs" || !change.hasTime()) return [];
    // A function of the file's own may have shadowed a built-in one.
    const isShadow = (at: number): boolean =>
      path === edit.path &&
      !owner &&
      (!isCompound(name) || name in globalThis || isOpenEnded(user) || mayBind(user, name, at));
    const uses = user.facts.references.filter(
      (each) =>
        each.name === name && resolvesTo(code, user, each, edit.before, symbol) && !isShadow(each.line),
    );
    const places =
      uses.length > 0 || owner ? uses : [importOfName(code, user, edit.before, name) ?? []].flat();
    return places.map((each) => ({ path, line: each.line }));
  });
}

function looksLikeUse(
  { source, before, after, isQuoted }: Mention,
  { before: definer }: Edit,
  { what, owner }: Declaration,
): boolean {
  const isInTemplate = isTemplate(source.path);
  const isKin = languageFamily(source.language) === languageFamily(definer.language);
  if (!source.isLive || !(isKin || isInTemplate || definer.role === "schema")) return false;
  const isMember = MEMBER.test(before);
  if (what === "field") return isMember && (!isQuoted || isInTemplate);
  if (isQuoted && !isInTemplate) return false;
  if (isMember)
    return (
      what === "method" ||
      (what === "class" && owner !== undefined) ||
      NEEDS_NO_IMPORT.test(definer.path) ||
      isInTemplate
    );
  return NEEDS_NO_IMPORT.test(definer.path)
    ? !/^\s*(?:=(?!=)|:(?!:))/.test(after)
    : isInTemplate && definer.language !== "python"
      ? /^\s*\(/.test(after)
      : false;
}

/** Whether a mention assigns a local variable, in a language where that cannot make a member. */
function isLocalVariable({ source, line, before, after }: Mention): boolean {
  if (!after.startsWith(" = ")) return false;
  if (source.path.endsWith(".erb")) return /^\s*$|<%-?\s*$/.test(before);
  return (
    /^(?:ruby|python)$/.test(source.language) &&
    before.trim() === "" &&
    /^(?:function|method)$/.test(source.symbolAt(line)?.kind ?? "")
  );
}

/** Whether templates lost a filter or a tag. One that is only deleted may have given way to a library's. */
function isWithdrawn({ edits }: Change, edit: Edit, gone: Declaration, mentions: Mention[]): boolean {
  const count = (source: Source): number => source.find(exactly(gone.name)).filter(isFilterOrTag).length;
  const isNamedInCode = mentions.some(({ source }) => source.language === "python" && source.role !== "test");
  return (
    !isNamedInCode &&
    (successorOf(edit, gone) !== undefined || edits.some(({ before, after }) => count(after) < count(before)))
  );
}

/** The uses of a name that nothing declares any more. */
function namedUses(change: Change, edit: Edit, gone: Declaration): { path: string; line: number }[] {
  const { name, line, symbol } = gone;
  const own = edit.before.lines.slice((symbol?.startLine ?? line) - 1, symbol?.endLine ?? line).join("\n");
  // What overrides a member leaves that member when it goes.
  const isOverride = gone.what !== "class" && /\b(?:override|super|Override|impl)\b/.test(own);
  if (!isCompound(name) || isOverride) return [];
  // No variable or key has to do with a PHP method.
  const isPhpMethod = gone.what === "method" && edit.before.language === "php";
  const mentions = (change.code.mentions(name, exactly(name), MAX_USERS) ?? []).filter(
    ({ source, before, isQuoted }) =>
      !isCatalog(source.path) &&
      (!isPhpMethod || (source.path.endsWith(".php") && !isQuoted && !before.endsWith("$"))),
  );
  const declares = ({ source, line: at, before, after }: Mention): boolean =>
    source.isLive === (source.role !== "generated") &&
    (source.role === "generated" ||
      source.declarations.some((each) => each.name === name && each.line === at) ||
      (source.role !== "test" &&
        (/^["']?\s*(?:=(?![=~])|\??:(?!:))/.test(after) ||
          /(?:\b(?:def|as|alias|const|let|var|val|case|delegate|import)\b.*|[ (]:)$/.test(before))));
  const isFilter = isRegistered(own, name);
  const isUse = (each: Mention): boolean => isFilter && each.source.isLive && isFilterOrTag(each);
  const declaring = mentions.filter((each) => !isUse(each) && !CALLBACK.test(each.before) && declares(each));
  if (!declaring.every((each) => gone.owner && isLocalVariable(each))) return [];
  const isLost = isFilter && isWithdrawn(change, edit, gone, mentions);
  return (
    mentions
      .filter((each) => (isUse(each) ? isLost : looksLikeUse(each, edit, gone)))
      // Where a variable has the name too, only a receiver shows that the member is meant.
      .filter(({ before }) => declaring.length === 0 || MEMBER.test(before))
      .map(({ source, line: at }) => ({ path: source.path, line: at }))
  );
}

/** Finds uses of definitions that the change removed or renamed. */
export const removedButUsed: Finder = (change) =>
  change.edits.flatMap((edit) => {
    const { before, after, path: definer, diff } = edit;
    if (!before.isLive || diff.removed.length === 0) return [];
    // A script's definition that is no longer exported is gone for its importers.
    const key = ({ name, owner, symbol }: Declaration): string =>
      `${owner} ${name} ${isScript(after) && !owner && symbol?.exported === false && exportsName(before, name)}`;
    const seen = new Set(after.declarations.map(key));
    return before.declarations.flatMap((gone): Finding[] => {
      const isLocal =
        gone.symbol?.container &&
        before.facts?.symbols.some(({ name, kind }) => name === gone.owner && /function|method/.test(kind));
      if (seen.size === seen.add(key(gone)).size || isLocal || !change.hasTime()) return [];
      const certain = resolvedUses(change, edit, gone);
      const likely = namedUses(change, edit, gone).filter(
        ({ path }) => !certain.some((each) => each.path === path),
      );
      const successor = successorOf(edit, gone);
      const message = successor
        ? `Uses the ${gone.what} \`${gone.name}\`, which ${definer} now calls \`${successor}\`. Use the new name.`
        : `Uses the ${gone.what} \`${gone.name}\`, which is gone from ${definer}. Update this use, or restore it.`;
      const finding = { kind: "reference", message, subject: gone.name } as const;
      return [
        ...certain.map((place): Finding => ({ ...finding, certainty: "certain", ...place })),
        ...likely.map((place): Finding => ({ ...finding, certainty: "likely", ...place })),
      ];
    });
  });

/** Finds uses of names that a module passed on from another, and no longer does. */
export const withdrawnButUsed: Finder = (change) =>
  change.edits.flatMap((edit) => {
    const { code, edits } = change;
    const { path, before, after } = edit;
    const keyOf = ({ specifier, names }: Import): string => JSON.stringify([specifier, names]);
    const kept = new Set(passedOn(after).map(keyOf));
    const spelled = (entry: Import): string[] =>
      [entry.alias ?? [], entry.names.map(({ name, alias }) => alias ?? name)].flat();
    const behind = (entry: Import): string[] =>
      modulesImported(code, before, entry)
        .flatMap(
          (each) =>
            (edits.find((other) => other.path === each)?.before ?? code.source(each))?.declarations ?? [],
        )
        .flatMap(({ name, owner, symbol }) =>
          !owner && symbol?.exported !== false && isWildcard(before, entry, name) ? name : [],
        );
    const still = new Set(["*", ...passedOn(after).flatMap(spelled)]);
    return (before.isLive ? passedOn(before) : [])
      .filter((entry) => !kept.has(keyOf(entry)))
      .flatMap((entry) => [...spelled(entry), ...behind(entry)])
      .filter((name) => !still.has(name))
      .flatMap((name) => {
        const message = `Uses \`${name}\`, which ${path} no longer passes on. Update this use, or restore it.`;
        return resolvedUses(change, edit, { name, line: 1, what: "constant" }).map(
          (place): Finding => ({ kind: "reference", certainty: "certain", message, subject: name, ...place }),
        );
      });
  });
