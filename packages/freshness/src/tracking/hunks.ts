import { diffArrays } from "diff";
import { mergeSpans, type Run, type Span } from "../ledger/model.js";

/** Lines that were replaced, and what replaced them. Either side may be empty. */
export interface Hunk {
  before: Span;
  after: Span;
}

/** A diff takes time by the square of its size. Past this, all between the first and last change counts as one. */
const MAX_EDITS = 2000;

/** The differences between two versions, in order. */
export function findHunks(before: string[], after: string[]): Hunk[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const whole: Hunk = {
    before: { start: head, end: before.length - tail },
    after: { start: head, end: after.length - tail },
  };
  if (head + tail === shorter) return before.length === after.length ? [] : [whole];

  const parts = diffArrays(before.slice(head, whole.before.end), after.slice(head, whole.after.end), {
    maxEditLength: MAX_EDITS,
  });
  if (!parts) return [whole];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let [from, to] = [head, head];
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { before: { start: from, end: from }, after: { start: to, end: to } };
      hunks.push(open);
    }
    if (!added) from += count;
    if (!removed) to += count;
    if (open) [open.before.end, open.after.end] = [from, to];
  }
  return hunks;
}

/** Whether so much has changed that following each definition would cost more than it tells. */
export function isRewrite(hunks: Hunk[]): boolean {
  return hunks.reduce((sum, { before }) => sum + before.end - before.start, 0) > MAX_EDITS;
}

/** Whether the hunk removes lines of the span, or inserts lines in it or at its edge. */
export function disturbs({ before }: Hunk, span: Span): boolean {
  if (before.start === before.end || span.start === span.end) {
    return before.start <= span.end && span.start <= before.end;
  }
  return before.start < span.end && span.start < before.end;
}

/** Where a span is after the hunks. It grows to take in every hunk that disturbs it. */
export function followSpan(span: Span, hunks: Hunk[]): Span {
  let { start, end } = span;
  for (const hunk of hunks) {
    const { before, after } = hunk;
    const shift = after.end - before.end;
    if (disturbs(hunk, span)) {
      if (before.start <= span.start) start = after.start;
      end = Math.max(span.end, before.end) + shift;
    } else if (before.end <= span.start) [start, end] = [span.start + shift, span.end + shift];
    else break;
  }
  return { start, end };
}

/** What is left of a run after the hunks, in its new place. */
export function followRun(run: Run, hunks: Hunk[]): Run[] {
  const runs: Run[] = [];
  let from = run.start;
  let shift = 0;
  const keepUpTo = (to: number) => {
    if (to > from) runs.push({ row: run.row + from - run.start, start: from + shift, end: to + shift });
  };
  for (const { before, after } of hunks) {
    if (before.start >= run.end) break;
    keepUpTo(before.start);
    from = Math.max(from, before.end);
    shift = after.end - before.end;
  }
  keepUpTo(run.end);
  return runs;
}

/** For each hunk, the old places of the lines that it took from another. A diff sees a move as two changes. */
export function findMovedLines(before: string[], after: string[], hunks: Hunk[]): Map<Hunk, Span[]> {
  if (hunks.length < 2) return new Map();
  const places = new Map<string, number>();
  for (const [at, line] of before.entries()) places.set(line, places.has(line) ? -1 : at);
  const removed = new Map<string, Span>();
  for (const hunk of hunks) {
    for (const line of before.slice(hunk.before.start, hunk.before.end)) {
      const start = places.get(line) ?? -1;
      if (start >= 0 && /\w/.test(line)) removed.set(line, { start, end: start + 1 });
    }
  }
  const originsOf = ({ start, end }: Span) =>
    after.slice(start, end).flatMap((line) => removed.get(line) ?? []);
  return new Map(hunks.map((hunk) => [hunk, mergeSpans(originsOf(hunk.after))]));
}
