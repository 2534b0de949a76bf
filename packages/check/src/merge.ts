import type { Finding } from "@firstread/contracts";

const linesOf = ({ line, otherLines = [] }: Finding): number[] => [line, ...otherLines];

/** Whether a later finding about the same file and subject shows one more broken line. */
const isFurtherUse = (first: Finding, later: Finding): boolean =>
  first.kind === "reference" &&
  later.kind === "reference" &&
  (first.certainty === "likely" || later.certainty === "certain");

/** Tells each fault once: one finding for a subject in a file, and no likeness on a line that is known to be broken. */
export function merged(findings: readonly Finding[]): Finding[] {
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
  const all = [...bySubject.values()];
  const broken = new Set(
    all
      .filter(({ kind }) => kind === "reference")
      .flatMap((each) => linesOf(each).map((line) => `${each.path}:${line}`)),
  );
  return all.filter(
    ({ kind, path, line, expectedIn }) => kind !== "sibling" || expectedIn || !broken.has(`${path}:${line}`),
  );
}
