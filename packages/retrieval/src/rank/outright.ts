// What a task names outright is a fact, where a learned score is a guess.
import type { FileId, TaskPartKind } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import { pathOf } from "../signals/shared.js";
import { ownFrames } from "../signals/stack.js";
import type { Feature, Scored } from "./model.js";

const isOwnWords = (part: TaskPartKind): boolean => part === "title" || part === "prose";

/** Files that the task's own words name beyond doubt. */
export function namedFiles({ mentions }: Evidence): FileId[] {
  return mentions.paths
    .filter(({ mention, files }) => files.length === 1 && (mention.isLink || isOwnWords(mention.part)))
    .flatMap(({ files }) => files);
}

/** The only source file that defines a name which the task's own words write as code. */
export function definingFiles({ mentions, corpus }: Evidence): FileId[] {
  return mentions.names.flatMap(({ mention, passages }) => {
    const [file, other] = new Set(passages.map((passage) => corpus.fileOf[passage] ?? 0));
    return isOwnWords(mention.part) && file !== undefined && other === undefined && corpus.isSource[file]
      ? [file]
      : [];
  });
}

/** A quote this strong is mostly there, in one place. */
const SURE_QUOTE = 0.75;

/** The source files that a task names outright: by a path, an innermost frame, a unique definition or a message. */
export function outrightFiles(evidence: Evidence): Set<FileId> {
  const { quotes, corpus } = evidence;
  return new Set(
    [
      // A script with a bare name is mostly named as a command.
      ...namedFiles(evidence).filter((file) => /[./]/.test(pathOf(evidence.index, file))),
      ...definingFiles(evidence),
      ...ownFrames(evidence).flatMap(({ files, depth }) => (depth === 0 && files.length === 1 ? files : [])),
      ...quotes.flatMap(({ passage, strength }) =>
        strength >= SURE_QUOTE ? (corpus.fileOf[passage] ?? 0) : [],
      ),
    ].filter((file) => corpus.isSource[file]),
  );
}

/** Evidence that is more than shared words: the task points at the file, or at something that leads to it. */
const FIRM_EVIDENCE =
  /^(?:named\.|stack\.|quote\.|scope\.whole|role\.subject|definition\.named_|reach\.(?:step_|base)|call\.callee|together\.first_import|.*\.boost$)/;
const MARGIN = 0.05;

/** The feature that holds the lift. */
export const OUTRIGHT_LIFT = "named.boost";

/** What it takes, in log-odds, to lift the likeliest outright file above those that only share words with the task. */
export function outrightLift(
  outright: ReadonlySet<FileId>,
  { items, scores, table }: Scored<FileId>,
): Feature[] {
  const firm = table.columns.filter((_, at) => FIRM_EVIDENCE.test(table.names[at] ?? ""));
  const named = items.findIndex((file) => outright.has(file));
  const loose = items.findIndex((_, row) => !firm.some((column) => (column[row] as number) > 0));
  if (loose < 0 || named < loose) return [];
  const lift = (scores[loose] ?? 0) - (scores[named] ?? 0) + MARGIN;
  return [{ name: OUTRIGHT_LIFT, value: (file) => (file === items[named] ? lift : 0) }];
}
