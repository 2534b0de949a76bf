import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { filesImported } from "../code/modules.js";
import { escaped, exactly, fold, isCompound, loosely } from "../code/names.js";
import { itemsAt } from "../code/signatures.js";
import type { Source } from "../code/source.js";

/** What any component takes, or hands on to its element. */
const UNIVERSAL = /^(?:key|ref|class(?:Name)?|style|id|children|slot|is|(?:data|aria|v)-.*)$/;
const MAX_CALLS = 100;

/** The one project file that defines a name which a file uses. */
function definerOf({ code }: Change, user: Source, name: string): Source | undefined {
  const entry = user.facts?.imports.find(
    ({ names, alias }) => alias === name || names.some((each) => (each.alias ?? each.name) === name),
  );
  const isExplicit = /^(?:python|javascript|typescript|tsx|vue|svelte)$/.test(user.language);
  const paths = isExplicit ? (entry ? filesImported(code, user, entry) : []) : code.filesWith(name);
  const sources = paths.length > 40 ? [] : paths.flatMap((path) => code.source(path) ?? []);
  const [only, other] = sources.filter((each) =>
    /\.(?:vue|svelte)$/.test(each.path) ? isExplicit : each.declarations.some((one) => one.name === name),
  );
  return other || only === user ? undefined : only;
}

/** The props or named arguments of each call or element that has a new line. */
function passedIn({ after, isNew }: Edit): { callee: string; name: string; line: number }[] {
  const { bare, path } = after;
  const passed: { callee: string; name: string; line: number }[] = [];
  if (/\.(?:[jt]sx|vue|svelte)$/.test(path)) {
    for (const { 0: opening, 1: callee = "", index } of bare.matchAll(/(?<![\w>])<([A-Z]\w+)(?=\s)/g)) {
      const attribute = /\s+:?([\w@:.-]+)(?:=("[^"]*"|\{))?/y;
      attribute.lastIndex = index + opening.length;
      for (let found = attribute.exec(bare); found; found = attribute.exec(bare)) {
        passed.push({
          callee,
          name: found[1] ?? "",
          line: after.lineAt(found.index + found[0].search(/\S/)),
        });
        if (found[2] === "{")
          attribute.lastIndex = itemsAt(bare, attribute.lastIndex - 1)?.end ?? bare.length;
      }
    }
  } else if (/\.(?:py|kt|dart|swift|rb)$/.test(path)) {
    const named = /\.(?:py|kt)$/.test(path) ? /^(\w+)\s*=(?!=)/ : /^(\w+):(?!:)/;
    for (const { 0: opening, 1: callee = "", index } of bare.matchAll(
      /(?<![\w.]|(?:def|fun|func) )(\w{4,})(?:\.new)?\(/g,
    )) {
      for (const item of itemsAt(bare, index + opening.length - 1)?.items ?? []) {
        const name = named.exec(item)?.[1];
        if (name) passed.push({ callee, name, line: after.lineAt(bare.indexOf(item, index)) });
      }
    }
  }
  return passed
    .filter(({ name, line }) => isNew(line) && /^[a-z][\w-]+$/.test(name) && !UNIVERSAL.test(name))
    .slice(0, MAX_CALLS);
}

/** A definition's code; a component's is its whole file. */
function bodyOf({ declarations, lines }: Source, name: string): string {
  const { startLine = 1, endLine } = declarations.find((each) => each.name === name)?.symbol ?? {};
  return lines.slice(startLine - 1, endLine).join("\n");
}

/** Whether a definition may take more than it spells out. */
function takesAnything(definer: Source, callee: string): boolean {
  const declared = definer.declarations.find(({ name }) => name === callee);
  const own = bodyOf(definer, callee);
  if (/\.[jt]sx$/.test(definer.path)) return !/\(\s*\{/.test(own) || /\.\.\.\w+,?\s*\}|\bstyled\b/.test(own);
  if (/\.(?:vue|svelte)$/.test(definer.path))
    return !/defineProps|props:|\$props|export let/.test(own) || /\$attrs|\$\$|\.\.\.\w+\s*\}/.test(own);
  const isDerived =
    declared?.what === "class" &&
    /\.(?:py|rb|swift)$/.test(definer.path) &&
    !/\b(?:__init__|initialize)\b|\bstruct /.test(own);
  return (
    isDerived ||
    /\*\*|\(\.\.\.\)/.test(own) ||
    new RegExp(`^\\s*@.*\\n(?:.*\\n)?def ${escaped(callee)}`).test(own)
  );
}

/** Finds a prop or a named argument that is newly passed to a definition which does not know it. */
export const unknownProps: Finder = (change) =>
  change.edits.flatMap((edit) => {
    const seen = new Set<string>();
    return (edit.after.isLive ? passedIn(edit) : []).flatMap(({ callee, name, line }): Finding[] => {
      if (seen.size === seen.add(`${callee} ${fold(name)}`).size || !change.hasTime()) return [];
      const definer = definerOf(change, edit.after, callee);
      if (
        definer?.role !== "source" ||
        definer.find(loosely(name)).length > 0 ||
        takesAnything(definer, callee)
      )
        return [];
      // Vue hands an unknown attribute on to the element.
      if (definer.path.endsWith(".vue") && (!/[A-Z-]/.test(name) || /^on[A-Z]/.test(name))) return [];
      const message = `Passes \`${name}\` to \`${callee}\`, which does not take it. Add it there, or leave it out.`;
      return [
        {
          kind: "reference",
          certainty: "likely",
          path: edit.path,
          line,
          message,
          subject: name,
          expectedIn: definer.path,
        },
      ];
    });
  });

/** Finds a name that is newly taken from the result of a hook or function whose file does not know it. */
export const unknownResults: Finder = (change) =>
  change.edits
    .filter(({ after }) => after.isLive && /\.(?:[jt]sx?|vue|svelte)$/.test(after.path))
    .flatMap(({ path, before, after }) =>
      [...after.bare.matchAll(/\bconst \{([^{}]*)\} = (?:await )?(\w+)\(/g)].flatMap(
        ({ 1: list = "", 2: callee = "", index }) => {
          const names = list.split(",").flatMap((item) => /^\s*(\w+)/.exec(item)?.[1] ?? []);
          const fresh = names.filter((name) => isCompound(name) && before.text.search(exactly(name)) < 0);
          const definer = fresh.length > 0 && change.hasTime() ? definerOf(change, after, callee) : undefined;
          if (!definer) return [];
          const has = (name: string): boolean => definer.text.search(exactly(name)) >= 0;
          // The result is written out in that file, and not handed on from a library.
          const own = bodyOf(definer, callee);
          const isWrittenOut = /\buseContext\(/.test(own)
            ? /\binterface |\btype \w+ = \{/.test(definer.bare) && !/\bextends\b|\} &/.test(definer.bare)
            : /\breturn \{/.test(own) && !/\.\.\.|\breturn [\w.]+[(<;]/.test(own);
          return fresh
            .filter((name) => isWrittenOut && !has(name))
            .map(
              (name): Finding => ({
                kind: "reference",
                certainty: "likely",
                path,
                line: after.lineAt(after.bare.indexOf(name, index)),
                message: `Takes \`${name}\` from \`${callee}\`, which does not give it. Add it there, or correct the name.`,
                subject: name,
                expectedIn: definer.path,
              }),
            );
        },
      ),
    );
