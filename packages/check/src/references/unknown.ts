import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import { likeliestHome } from "../code/homes.js";
import { escaped, exactly, fold, isCompound, namesIn } from "../code/names.js";
import type { Mention, Source } from "../code/source.js";

const MAX_NAMES = 100;
const RECEIVER = /([\w$@]+)(?:\(\))?[?!]?(?:\.|->|::)$/;

/** The compound names on a file's new lines that the file did not have before. */
export function newNames({ diff, before, after }: Edit): string[] {
  const old = new Set(namesIn(before.text));
  const names = new Set(
    diff.added.flatMap(({ line }) => namesIn(after.lines[line - 1]?.slice(0, 500) ?? "")),
  );
  return [...names].filter((name) => isCompound(name) && !old.has(name)).slice(0, MAX_NAMES);
}

/** Whether a mention reads a member, and cannot be what gives it a value. */
function isMemberRead({ before, after, isQuoted, source }: Mention): boolean {
  return (
    RECEIVER.test(before) &&
    !/^\s*(?:\|\||\?\?)?=(?![=~>])/.test(after) &&
    (!isQuoted || /\.(?:html|vue|erb|heex|php)$/.test(source.path))
  );
}

/** The other members that a file takes from the same receiver. */
function membersOf(source: Source, receiver: string): string[] {
  const pattern = new RegExp(`(?<![\\w$])${escaped(receiver)}(?:\\(\\))?[?!]?(?:\\.|->|::)(\\w+)`, "g");
  return [...new Set([...source.code.matchAll(pattern)].map(([, name = ""]) => name))].sort(
    (first, second) => second.length - first.length,
  );
}

/** The file that declares the type which a receiver is named after. */
function typeNamed({ code }: Change, receiver: string): Source | undefined {
  const type = fold(receiver);
  const paths = type.length < 4 ? [] : code.filesDeclaring(type);
  return paths.length === 1 ? code.source(`${paths[0]}`) : undefined;
}

function unknownMember(change: Change, edit: Edit, name: string): Finding[] {
  const { code, edits } = change;
  const mentions = code.mentions(name, undefined, 6);
  const first = mentions?.find(({ source }) => source === edit.after);
  if (
    !first ||
    !mentions?.every(isMemberRead) ||
    edits.some(({ before }) => before.find(exactly(name)).length > 0)
  )
    return [];
  if (mentions.some(({ source }) => !change.touches(source.path)) || code.isInMarkup(name)) return [];
  const receiver = RECEIVER.exec(first.before)?.[1] ?? "";
  if (/^(?:self|this|\$this|super|cls)$/.test(receiver)) return [];
  const neighbours = membersOf(edit.after, receiver).filter((each) => each !== name);
  const home = likeliestHome(change, { from: edit.path, neighbours, role: "declares" });
  const declared = new Set(home ? code.source(home)?.declarations.map((each) => each.name) : []);
  const known = neighbours.filter((each) => declared.has(each));
  const isOurs = known.length >= neighbours.length / 2 && known.some(isCompound);
  const expectedIn = isOurs ? home : typeNamed(change, receiver)?.path;
  if (!expectedIn) return [];
  const message = `Uses \`${receiver}.${name}\`, and nothing in the repository declares \`${name}\`. Add it, or correct the name.`;
  return [
    {
      kind: "reference",
      certainty: "likely",
      path: edit.path,
      line: first.line,
      message,
      subject: name,
      expectedIn,
    },
  ];
}

/** Finds new uses of a member that exists nowhere, on something of the project's own. */
export const unknownMembers: Finder = (change) =>
  change.edits
    .filter(({ after }) => after.isLive && after.role === "source")
    .flatMap((edit) =>
      newNames(edit).flatMap((name) => (change.hasTime() ? unknownMember(change, edit, name) : [])),
    );
