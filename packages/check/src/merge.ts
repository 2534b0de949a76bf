import type { Finding } from "@firstread/contracts";
import type { Change, Edit } from "./change.js";
import { keysIn } from "./code/keys.js";
import { successorOf } from "./code/moves.js";

const linesOf = ({ line, otherLines = [] }: Finding): number[] => [line, ...otherLines];

/** Whether a later finding about the same file and subject shows one more broken line. */
const isFurtherUse = (first: Finding, later: Finding): boolean =>
  first.kind === "reference" &&
  later.kind === "reference" &&
  (first.certainty === "likely" || later.certainty === "certain");

/** The definitions and keys that took the places of some removed ones. */
function successorsOf(edit: Edit, names: ReadonlySet<string>): string[] {
  const { before, after, diff } = edit;
  const keys = keysIn(before).filter(({ name, declares }) => declares && names.has(name));
  const lines = diff.hunks.flatMap(({ removed, added }) =>
    added.filter((_, at) => keys.some(({ line }) => line === removed[at]?.line)).map(({ line }) => line),
  );
  return [
    ...before.declarations.flatMap((gone) => (names.has(gone.name) && successorOf(edit, gone)) || []),
    ...keysIn(after).flatMap(({ name, line }) => (lines.includes(line) ? name : [])),
  ];
}

/**
 * Tells each fault once: one finding for a subject in a file, no likeness on a line that is known to be broken, and
 * no new name as unused while uses of the old one are left.
 */
export function merged({ edits }: Change, findings: readonly Finding[]): Finding[] {
  const bySubject = new Map<string, Finding>();
  for (const finding of findings) {
    const key = `${finding.path}\0${finding.subject}`;
    const first = bySubject.get(key);
    if (!first) bySubject.set(key, finding);
    else if (isFurtherUse(first, finding)) {
      const lines = new Set([...linesOf(first), finding.line]);
      const [line = first.line, ...otherLines] = [...lines].sort((left, right) => left - right);
      if (otherLines.length > 0) bySubject.set(key, { ...first, line, otherLines });
    }
  }
  const sure = [...bySubject.values()].filter(({ certainty }) => certainty === "certain");
  // A key may be found once in full, and once by its last part.
  const all = [...bySubject.values()].filter(
    ({ certainty, path, line, subject }) =>
      certainty === "certain" ||
      !sure.some((each) => each.path === path && each.line === line && each.subject.endsWith(`.${subject}`)),
  );
  const references = all.filter(({ kind }) => kind === "reference");
  const broken = new Set(references.flatMap((each) => linesOf(each).map((line) => `${each.path}:${line}`)));
  const left = new Set(references.map(({ subject }) => subject));
  const awaited = new Set(
    edits
      .filter(({ path }) => all.some((each) => each.kind === "unused" && each.path === path))
      .flatMap((edit) => successorsOf(edit, left).map((name) => `${edit.path}\0${name}`)),
  );
  return all.filter(({ kind, path, line, subject, expectedIn }) =>
    kind === "unused"
      ? !awaited.has(`${path}\0${subject}`)
      : kind !== "sibling" || expectedIn || !broken.has(`${path}:${line}`),
  );
}
