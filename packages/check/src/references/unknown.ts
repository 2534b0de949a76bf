// New uses of names that exist nowhere. Such a name may be a library's, so each needs a sign that it is the project's.
import { posix } from "node:path";
import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { likeliestHome } from "../code/homes.js";
import { isRead, isWrite, mentionsOfNovel, newNames, RECEIVER, writes } from "../code/mentions.js";
import { escaped, isCompound, namesIn } from "../code/names.js";
import { isTemplate, type Mention, type Source } from "../code/source.js";

type Home = { expectedIn?: string } | undefined;

const MAX_OTHERS = 20;

const longestFirst = (names: string[]): string[] =>
  [...new Set(names)].sort((first, second) => second.length - first.length);

/** The file that declares most of a new name's neighbours. */
function homeOf(change: Change, from: Source, neighbours: string[]): Home {
  const expectedIn = likeliestHome(change, { from: from.path, neighbours, role: "declares" });
  const home = expectedIn && change.code.source(expectedIn);
  const known = home ? neighbours.filter((each) => writes(home, each)) : [];
  return known.length >= neighbours.length * 0.6 && (known.some(isCompound) || known.length >= 3)
    ? { expectedIn }
    : undefined;
}

function homeOfMember(change: Change, { source, before }: Mention, name: string): Home {
  const receiver = RECEIVER.exec(before)?.[1] ?? "";
  const isImported = source.facts?.imports.some(
    ({ specifier, alias, names }) => names.length === 0 && (alias ?? posix.basename(specifier)) === receiver,
  );
  if (/^(?:self|this|\$this|super|cls)$/.test(receiver) || isImported || /^\s*import /.test(before))
    return undefined;
  const access = new RegExp(`(?<![\\w$])${escaped(receiver)}(?:\\(\\))?[?!&]?(?:\\.|->|::)(\\w+)`, "g");
  const membersIn = (sources: Source[]): string[] =>
    longestFirst(
      sources
        .flatMap(({ code }) => [...code.matchAll(access)].map(([, member = ""]) => member))
        .filter((each) => each !== name),
    ).slice(0, 8);
  const own = membersIn([source]);
  // A receiver that is new to this file mostly means in the others what it means here.
  const others =
    own.length > 0 || receiver.length < 4
      ? []
      : change.code
          .filesWith(receiver)
          .filter(
            (path) =>
              posix.extname(path) === posix.extname(source.path) && change.code.roleOf(path) === "source",
          );
  const neighbours =
    own.length > 0
      ? own
      : membersIn(others.slice(0, MAX_OTHERS).flatMap((path) => change.code.source(path) ?? []));
  const [type, another] =
    receiver.length < 4 ? [] : change.code.filesDeclaring(receiver.replace(/^[@$]/, ""));
  const home = homeOf(change, source, neighbours);
  // Borrowed neighbours are weaker evidence, so their home must be in the same language.
  const isSure = own.length > 0 || posix.extname(home?.expectedIn ?? "") === posix.extname(source.path);
  return (isSure ? home : undefined) ?? (type && !another ? { expectedIn: type } : undefined);
}

/** A template's variables come from the code that renders it. */
function homeOfVariable(change: Change, { source }: Mention, name: string): Home {
  const variables = source.code.matchAll(/(?:@|\{\{ *|\{% *(?:if|for \w+ in) )(\w+)/g);
  const neighbours = longestFirst(
    [...variables].map(([, each = ""]) => each).filter((each) => each !== name),
  );
  const accepts = (path: string): boolean =>
    change.code.roleOf(path) === "source" && /\.(?:py|rb|ex|php)$/.test(path) && !isTemplate(path);
  return /\.(?:vue|svelte)$|\.component\.html$/.test(source.path)
    ? undefined
    : { expectedIn: likeliestHome(change, { from: source.path, neighbours, role: "uses", accepts }) };
}

/** The names that are taken out of one object along with a new one. */
function destructuredWith({ source, line }: Mention, name: string): string[] | undefined {
  const around = source.lines.slice(Math.max(0, line - 15), line + 15).join("\n");
  const lists = [...around.matchAll(/\bconst \{([^{}]*)\} = /g)].map(([, list = ""]) =>
    list.split(",").flatMap((item) => namesIn(item)[0] ?? []),
  );
  return lists.find((names) => names.includes(name))?.filter((each) => each !== name);
}

/** The script behind markup that calls a name: an Angular template's component, or a Stimulus action's controller. */
function homeOfHandler({ code }: Change, { source, before, after }: Mention): Home {
  const controller = /([\w-]+)#$/.exec(before)?.[1]?.split("--").at(-1)?.replaceAll("-", "_");
  if (controller && isTemplate(source.path)) {
    const [expectedIn] = code.withStem(`${controller}_controller`).filter((path) => /\.[jt]s$/.test(path));
    return expectedIn ? { expectedIn } : undefined;
  }
  const expectedIn = source.path.replace(/\.component\.html$/, ".component.ts");
  const isBound =
    /(?:[\])]="|\*ng\w+="|\{\{|@if \()[^"'}]*$/.test(before) &&
    !/(?:[.|#] ?|\b(?:let|as) )$/.test(before) &&
    !/^["']?\s*:/.test(after);
  return isBound && expectedIn !== source.path && code.has(expectedIn) ? { expectedIn } : undefined;
}

function homeOfUse(change: Change, mentions: Mention[], first: Mention, name: string): Home {
  const { source, before } = first;
  const handlers = mentions.map((each) => homeOfHandler(change, each));
  if (handlers.every(Boolean)) return handlers[0];
  if (mentions.every(isRead)) {
    if (!RECEIVER.test(before)) return homeOfVariable(change, first, name);
    // A template language without calls has few library members to read.
    const isInTag = /\{[{%][^}]*$/.test(before) && /\.(?:html?|jinja2?|j2|twig)$/.test(source.path);
    return homeOfMember(change, first, name) ?? (isInTag ? homeOfVariable(change, first, name) : undefined);
  }
  const neighbours =
    /\.(?:[jt]sx?|vue|svelte)$/.test(source.path) && !mentions.some(isWrite)
      ? destructuredWith(first, name)
      : undefined;
  if (neighbours) return homeOf(change, source, neighbours);
  // What a Go file calls by a bare name, its own package must have.
  const isBareCall = (each: Mention): boolean =>
    each.after.startsWith("(") && !isWrite(each) && !/(?:\.|^\s*)$/.test(each.before.replace(/^\t+$/, "x"));
  if (!source.path.endsWith(".go") || !/^[a-z]/.test(name) || !mentions.every(isBareCall)) return undefined;
  const accepts = (path: string): boolean =>
    posix.dirname(path) === posix.dirname(source.path) && change.code.roleOf(path) === "source";
  return { expectedIn: likeliestHome(change, { from: source.path, neighbours: [], role: "uses", accepts }) };
}

function unknownIn(change: Change, edit: Edit): Finding[] {
  return newNames(edit).flatMap((name): Finding[] => {
    const mentions = change.hasTime() ? mentionsOfNovel(change, name) : undefined;
    const first = mentions?.find(({ source }) => source === edit.after);
    const home = mentions && first && homeOfUse(change, mentions, first, name);
    const message = `Uses \`${name}\`, which nothing in the repository declares. Add it, or correct the name.`;
    return home && !change.code.isInMarkup(name)
      ? [
          {
            kind: "reference",
            certainty: "likely",
            path: edit.path,
            line: first.line,
            message,
            subject: name,
            ...home,
          },
        ]
      : [];
  });
}

/** Finds new uses of a member, a template's variable or a function that exists nowhere. */
export const unknownNames: Finder = (change) =>
  change.edits
    .filter(({ after }) => after.isLive && after.role === "source")
    .flatMap((edit) => unknownIn(change, edit));
