import { posix } from "node:path";
import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { filesImported, isOpenEnded } from "../code/modules.js";
import { exactly } from "../code/names.js";
import type { Source } from "../code/source.js";

const MAX_USES = 60;
/** What a language gives every type. */
const BUILT_IN =
  /^(?:_.*|new|class|self|Self|Type|name|values|valueOf|entries|allCases|cases|from|tryFrom|init|prototype|serializer|Companion|t|call|bind|apply|length|objects)$/;

/** The files, one of which must spell out each member of the module or type that a qualifier stands for. */
function definersOf({ code }: Change, user: Source, qualifier: string): Source[] {
  const sources = (paths: string[]): Source[] => paths.flatMap((path) => code.source(path) ?? []);
  for (const entry of user.facts?.imports ?? []) {
    const named = entry.names.find(({ name, alias }) => (alias ?? name) === qualifier);
    if (!named && entry.alias !== qualifier) continue;
    const inner =
      user.language === "python" && named
        ? `${entry.specifier.replace(/[^.]$/, "$&.")}${named.name}`
        : undefined;
    const modules =
      inner || named?.name === "*" || user.language === "python"
        ? sources(filesImported(code, user, { ...entry, specifier: inner ?? entry.specifier }))
        : [];
    if (modules.length > 0)
      return modules.some((each) => isOpenEnded(each) || each.path.endsWith("__init__.py")) ? [] : modules;
    const [holder] = sources(filesImported(code, user, entry));
    // A constant object or an enum, all of whose members are written out.
    const body =
      holder &&
      new RegExp(
        `^export (?:const ${qualifier}(?::[^=]*)? = |(?:const )?enum ${qualifier} )\\{[\\s\\S]*?^\\}`,
        "m",
      ).exec(holder.bare)?.[0];
    if (holder) return body && !/\.\.\.|^\s*\[/m.test(body) ? [holder] : [];
  }
  if (!/^[A-Z][a-z]/.test(qualifier) || !/\.(?:rb|exs?|kt|dart|php|swift|java)$/.test(user.path)) return [];
  const [type, another] = sources(code.filesDeclaring(qualifier));
  const head = type?.lines[(type.declarations.find(({ name }) => name === qualifier)?.line ?? 0) - 1] ?? "";
  const mayInherit =
    /<|\bextends\b/.test(head) ||
    /^\s*(?:extend|include|use) [A-Z]|method_missing|define_|__callStatic|\bunquote\(|^part /m.test(
      type?.bare ?? "",
    );
  return type &&
    !another &&
    !mayInherit &&
    posix.extname(type.path) === posix.extname(user.path).replace("exs", "ex")
    ? [type]
    : [];
}

function lackingIn(change: Change, { path, before, after, isNew }: Edit): Finding[] {
  const { code } = change;
  const seen = new Set<string>();
  const uses = [...after.bare.matchAll(/(?<![\w.:$\\])([A-Za-z_]\w*)(?:\.|::)([A-Za-z_]\w*)/g)].filter(
    ({ 0: use, 2: name = "", index }) =>
      isNew(after.lineAt(index)) &&
      !BUILT_IN.test(name) &&
      seen.size < seen.add(use).size &&
      !before.text.includes(use),
  );
  return uses.slice(0, MAX_USES).flatMap(({ 0: use, 1: qualifier = "", 2: name = "", index }): Finding[] => {
    const definers = change.hasTime() ? definersOf(change, after, qualifier) : [];
    const [definer] = definers;
    if (!definer || definers.some((each) => each.text.search(exactly(name)) >= 0)) return [];
    // An extension or a nested type may lie in another file, and an old use shows that it does.
    const elsewhere = code.mentions(`${qualifier} ${name}`, exactly(name));
    const isElsewhere = elsewhere?.some(
      ({ source, line, before: lead }) =>
        (!change.touches(source.path) && lead.endsWith(use.slice(0, -name.length))) ||
        source.declarations.some((each) => each.name === name && each.line === line),
    );
    if (
      isElsewhere !== false ||
      new RegExp(`\\b${qualifier}\\b\\s*(?:=(?!=)|in\\b)|[(,]\\s*${qualifier}\\s*[,:)].*(?:=>|:$)`, "m").test(
        after.bare,
      )
    )
      return [];
    const message = `Uses \`${use}\`, which ${definer.path} does not have. Add it there, or correct the name.`;
    return [
      {
        kind: "reference",
        certainty: "likely",
        path,
        line: after.lineAt(index),
        message,
        subject: name,
        expectedIn: definer.path,
      },
    ];
  });
}

/** Finds new uses of a member that one of the project's modules, types or constant objects lacks. */
export const unknownMembers: Finder = (change) =>
  change.edits.filter(({ after }) => after.isLive && after.facts).flatMap((edit) => lackingIn(change, edit));
