import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { stemOf } from "./code/codebase.js";
import type { Declaration } from "./code/declarations.js";
import { likeliestHome } from "./code/homes.js";
import { exactly, isCompound, namesIn } from "./code/names.js";
import { itemsAt, signatureOf } from "./code/signatures.js";
import type { Mention, Source } from "./code/source.js";

/** A framework finds what is in these by its place. */
const CONVENTIONAL_FILE =
  /(?:^|\/)(?:settings|config|initializers|management|tasks|scripts|policies|previews?|Providers|Policies|Console|Listeners)\/|(?:^|\/)(?:settings|conf|conftest|admin|apps|setup)\.py$|\.(?:stories|config|d)\.\w+$/;
/** And these by their names. */
const CONVENTIONAL_NAME =
  /^(?:__|(?:get|clean|validate|has|perform|visit|do|test|handle|on|before|after|pytest|resolve|filter|to|item)_|(?:on|ng|component|scope|generate|test|will|did)[A-Z]|should(?:Component|Revalidate)|(?:get|set)\w+Attribute$|(?:Unm|M)arshal)|(?:Changed|Connected|Disconnected|Preview|_Previews)$/;
const CONVENTIONAL_CLASS =
  /(?:Controller|Helper|Policy|Preview|Validator|Channel|Command|Config|Seeder|Factory|Admin|Live|HTML|JSON|^Meta)$/;
const MAX_NEW = 60;

/** Whether something other than code in the repository may call it: a decorator's framework, or a base class. */
function isCalledFromOutside(source: Source, { name, line, symbol, what, owner }: Declaration): boolean {
  const head = source.lines.slice(Math.min(symbol?.startLine ?? line, line - 1) - 1, line).join("\n");
  const marks = head.replace(
    /@(?:property|staticmethod|classmethod|cached_property|Composable|Published|State|Input|doc|spec|dataclass)\b/g,
    "",
  );
  if (/(?:^|\s)(?:@|#\[)\w|\b(?:override|default|super|extern)\b/.test(marks) || CONVENTIONAL_NAME.test(name))
    return true;
  const type = source.declarations.find((each) => each.name === owner);
  const heading = source.lines[(type?.line ?? 0) - 1] ?? "";
  // A method of an object literal is a callback for whoever is handed the object.
  if (what === "method" && type?.what !== "class" && !source.path.endsWith(".go")) return true;
  if (what === "field")
    return (
      /\.(?:py|php)$/.test(source.path) &&
      /\(\w|extends/.test(heading) &&
      !/models\.|Column/.test(source.lines[line - 1] ?? "")
    );
  return (
    what === "method" &&
    source.path.endsWith(".swift") &&
    /: \w/.test(heading) &&
    !/: (?:View|ObservableObject)\b/.test(heading)
  );
}

function findingFor(change: Change, { path, after }: Edit, declared: Declaration, message: string): Finding {
  const { name, line, what, owner } = declared;
  const distance = (each: Declaration): number => Math.abs(each.line - line);
  const kin = after.declarations
    .filter((each) => each.what === what && each.name !== name)
    .sort((first, second) => distance(first) - distance(second));
  const neighbours = [...(owner ? [owner] : []), ...kin.map((each) => each.name)];
  const expectedIn = likeliestHome(change, { from: path, neighbours, role: "uses" });
  return { kind: "unused", certainty: "likely", path, line, message, subject: name, expectedIn };
}

/** Whether the project's own source uses the definitions nearest to one. */
function hasUsedNeighbours({ code }: Change, source: Source, { name, line, symbol }: Declaration): boolean {
  const kin = source.declarations.filter(
    (each) => each.symbol?.exported && each.name !== name && isCompound(each.name),
  );
  const nearest = kin
    .sort((first, second) => Math.abs(first.line - line) - Math.abs(second.line - line))
    .slice(0, 3);
  const isUsed = (each: Declaration): boolean =>
    code
      .filesWith(each.name)
      .some(
        (path) =>
          path !== source.path &&
          code.roleOf(path) === "source" &&
          !/(?:^|\/)(?:index|__init__)\.\w+$/.test(path),
      );
  return symbol?.exported === false || (nearest.length > 0 && nearest.every(isUsed));
}

function unusedIn(change: Change, edit: Edit): Finding[] {
  const { code, edits } = change;
  const { before, after } = edit;
  const old = new Set(namesIn(before.code));
  const fresh = after.declarations.filter(
    ({ name, line }) => edit.isNew(line) && !old.has(name) && /^\w{4,}[?!]?$/.test(name),
  );
  return fresh.slice(0, MAX_NEW).flatMap((declared): Finding[] => {
    const { name, what } = declared;
    if (!change.hasTime() || isCalledFromOutside(after, declared) || what === "module") return [];
    // What only moved here was as unused before.
    if (edits.some((other) => other.before.declarations.some((each) => each.name === name))) return [];
    const bare = name.replace(/[?!]$/, "");
    const mentions = code
      .mentions(bare, undefined, 8)
      ?.filter(({ source }) => source.role !== "docs" && source.role !== "generated");
    if (!mentions) return [];
    const isDeclaration = ({ source, line }: Mention): boolean =>
      source.declarations.some((each) => each.line === line && each.name === name);
    // A script does not call its own definitions by a string.
    const isLabel = ({ source, before: lead, isQuoted }: Mention): boolean =>
      source === after &&
      isQuoted &&
      /["']$/.test(lead) &&
      /\.[cm]?[jt]sx?$/.test(edit.path) &&
      !declared.owner;
    const uses = mentions.filter((each) => !isDeclaration(each) && !isLabel(each) && each.source.isLive);
    if (uses.some(({ source }) => source.role !== "test") || (isCompound(bare) && code.isInMarkup(bare)))
      return [];
    const isAutoloaded = what === "class" && CONVENTIONAL_CLASS.test(name);
    // A library's new function may be for its users alone, but then so are the ones beside it.
    const isOnlyTested =
      uses.length > 0 &&
      uses.every(({ source }) => source.role === "test") &&
      what !== "field" &&
      hasUsedNeighbours(change, after, declared);
    if (isOnlyTested && !isAutoloaded)
      return [
        findingFor(
          change,
          edit,
          declared,
          `Only tests use the new ${what} \`${name}\`. Use it where it is needed, or remove it.`,
        ),
      ];
    if (uses.length === 0 && !isAutoloaded)
      return [
        findingFor(
          change,
          edit,
          declared,
          `Nothing uses the new ${what} \`${name}\`. Use it where it is needed, or remove it.`,
        ),
      ];
    return [];
  });
}

/** The props that a file's types declare, and those that its components take out of their first parameter. */
function propsOf(source: Source): Declaration[] {
  return source.declarations.flatMap((declared): Declaration[] => {
    const { name, line, what, owner } = declared;
    if (what === "field") return /Props$/.test(owner ?? "") ? [declared] : [];
    const from = source.offsetOf(line);
    const head =
      what === "function" &&
      /^[A-Z]/.test(name) &&
      /^[^(\n]*\(\s*\{/.exec(source.bare.slice(from, from + 300));
    return (head ? (itemsAt(source.bare, from + head[0].length - 1)?.items ?? []) : []).flatMap((item) => {
      const prop = /^\w+/.exec(item)?.[0];
      return prop
        ? [
            {
              name: prop,
              line: source.lineAt(source.bare.indexOf(item, from)),
              what: "field",
              owner: `${name}Props`,
            },
          ]
        : [];
    });
  });
}

/** New props that no element of their component is given. */
function unpassedProps(change: Change, edit: Edit): Finding[] {
  const { before, after, diff } = edit;
  if (diff.status !== "modified" || !/\.[jt]sx$/.test(edit.path)) return [];
  const old = new Set(namesIn(before.code));
  const props = propsOf(after).filter(
    ({ name, line }) => edit.isNew(line) && !old.has(name) && name !== "children",
  );
  return props.flatMap((prop) => {
    const component = prop.owner?.replace(/Props$/, "") || stemOf(edit.path);
    const elements = (change.hasTime() && change.code.mentions(component, exactly(`<${component}`))) || [];
    const mayPass = ({ source, line }: Mention): boolean => {
      const [opening = ""] = source.lines
        .slice(line - 1, line + 40)
        .join("\n")
        .split(/\/>|^\s*>|<\//m);
      return opening.includes("{...") || opening.search(exactly(prop.name)) >= 0;
    };
    // Within its own file, an element may get props from a parent that clones it, in sight of the author.
    if (elements.every(({ source }) => source === after) || elements.some(mayPass)) return [];
    const users = new Set(elements.map(({ source }) => source.path));
    const expectedIn = likeliestHome(change, {
      from: edit.path,
      neighbours: [component],
      role: "uses",
      accepts: (path) => users.has(path) && change.code.roleOf(path) === "source",
    });
    return {
      ...findingFor(
        change,
        edit,
        prop,
        `Nothing passes the new prop \`${prop.name}\`. Pass it where it is needed, or remove it.`,
      ),
      expectedIn,
    };
  });
}

/** New optional parameters that no caller names. */
function unpassedIn(change: Change, edit: Edit): Finding[] {
  const { before, after, diff } = edit;
  if (diff.status !== "modified" || !/\.(?:py|rb|kt|dart|swift)$/.test(edit.path)) return [];
  return after.declarations.flatMap((declared) => {
    const earlier = before.declarations.find(
      ({ name, owner }) => name === declared.name && owner === declared.owner,
    );
    if (!earlier || !/function|method/.test(declared.what) || !change.hasTime()) return [];
    const [old, now] = [signatureOf(before, earlier), signatureOf(after, declared)];
    const added = (old ? (now?.parameters ?? []) : []).filter(
      ({ name, isRequired }) => !isRequired && isCompound(name) && before.find(exactly(name)).length === 0,
    );
    const { startLine = 0, endLine = 0 } = declared.symbol ?? {};
    const isInside = ({ source, line }: Mention): boolean =>
      source === after && line >= startLine && line <= endLine;
    const isCalledAnew = change.edits.some((other) =>
      other.after.find(exactly(declared.name)).some((each) => other.isNew(each.line) && !isInside(each)),
    );
    return added
      .filter(
        ({ name }) =>
          !isCalledAnew && change.code.mentions(name, undefined, 8)?.every((each) => each.source === after),
      )
      .map(({ name }) => ({
        ...findingFor(
          change,
          edit,
          { ...declared, owner: declared.name },
          `No call passes the new parameter \`${name}\` of \`${declared.name}\`. Pass it where it is needed, or remove it.`,
        ),
        subject: name,
      }));
  });
}

/** Finds new definitions, fields, props and parameters that nothing uses. */
export const unusedAdditions: Finder = (change) =>
  change.edits
    .filter(
      ({ path, after }) =>
        after.isLive && /^(?:source|schema)$/.test(after.role) && !CONVENTIONAL_FILE.test(path),
    )
    .flatMap((edit) => [
      ...unusedIn(change, edit),
      ...unpassedProps(change, edit),
      ...unpassedIn(change, edit),
    ]);
