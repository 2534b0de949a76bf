import type { LineRange, PackExcerpt, PackSection } from "@firstread/contracts";
import type { Candidate } from "./candidates/candidate.js";
import { MAX_LINE_LENGTH, toExcerpt } from "./excerpt.js";
import type { Matcher } from "./match-task.js";
import { createOutliner } from "./outline.js";
import { adjoins, contains, sizeOf } from "./source-file.js";
import { TUNING } from "./tuning.js";

/** A candidate in the form that it was given room for. */
export interface Placement {
  candidate: Candidate;
  /** Absent when it is whole. */
  shown?: LineRange[];
  /** The text that it adds to the rendered pack, and what that costs. */
  addition: string;
  cost: number;
}

/** What allocation needs to know. */
export interface Room {
  tokens: number;
  shares: Record<Exclude<PackSection, "target">, number>;
  match: Matcher;
  render: (excerpt: PackExcerpt) => string;
  /** What a text costs as one record of a list. */
  costOf: (text: string) => number;
}

const MIN_OUTLINE_TOKENS = 60;
const OUTLINE_ATTEMPTS = 4;
/** The estimate is never this many times too high, so anything larger is not worth counting. */
const ESTIMATE_SLACK = 2;

/** Whether a placement shows every line of a candidate that matters. */
export function covers(
  { candidate, shown }: Omit<Placement, "addition" | "cost">,
  other: Candidate,
): boolean {
  if (candidate.file !== other.file) return false;
  return (other.signatures ?? [other]).every((range) =>
    (shown ?? [candidate]).some((own) => contains(own, range)),
  );
}

/** Whether two whole candidates are shown as one excerpt. */
export function areJoined(first: Candidate, second: Candidate): boolean {
  if (first.file !== second.file || first.section !== second.section) return false;
  return first.startLine <= second.startLine
    ? adjoins(first.file, first, second)
    : adjoins(first.file, second, first);
}

/** Hands out a pack's room. Unlike `trimToBudget` it can shrink a candidate, or pass over it for a smaller one. */
class Allocation {
  placed: Placement[] = [];
  readonly #room: Room;

  constructor(room: Room) {
    this.#room = room;
  }

  get spent(): number {
    return this.placed.reduce((sum, { cost }) => sum + cost, 0);
  }

  #price(candidate: Candidate, shown?: LineRange[]): Placement {
    const excerpt = toExcerpt(candidate, shown);
    const joins = (other: Placement): boolean =>
      !other.shown && !contains(candidate, other.candidate) && areJoined(other.candidate, candidate);
    const sharesHeading = !shown && this.placed.some(joins);
    const rendered = this.#room.render(sharesHeading ? { ...excerpt, path: "" } : excerpt);
    // Joined to another, it adds its name and text but no heading or fence.
    const addition = sharesHeading ? rendered.replace(/^.*?(?="names"|`:)|\n`+\w*(?=\n|$)/g, "") : rendered;
    return { candidate, shown, addition, cost: this.#room.costOf(addition) };
  }

  /** Places a candidate whole if it adds at most `limit`. It takes the place of the excerpts inside it. */
  placeWhole(candidate: Candidate, limit: number): boolean {
    const { file, signatures, startLine, endLine } = candidate;
    if (this.placed.some((other) => covers(other, candidate))) return true;
    const inside = this.placed.filter(
      (other) => !signatures && other.candidate.file === file && contains(candidate, other.candidate),
    );
    const available = inside.reduce((sum, { cost }) => sum + cost, limit);
    if (!signatures) {
      if (sizeOf(file, [candidate]) > available * ESTIMATE_SLACK) return false;
      if (file.lines.slice(startLine - 1, endLine).some(({ length }) => length > MAX_LINE_LENGTH))
        return false;
    }
    const placement = this.#price(candidate, signatures);
    if (placement.cost > available) return false;
    const place = inside[0] ? this.placed.indexOf(inside[0]) : this.placed.length;
    this.placed = this.placed.toSpliced(place, 0, placement).filter((other) => !inside.includes(other));
    return true;
  }

  /** Places a candidate's outline and best lines in at most `limit`. */
  placeOutline(candidate: Candidate, limit: number): void {
    if (limit < MIN_OUTLINE_TOKENS || this.placed.some((other) => other.candidate === candidate)) return;
    const outline = createOutliner(candidate, this.#room.match);
    let aim = limit * 0.9;
    for (let attempt = 0; attempt < OUTLINE_ATTEMPTS; attempt++) {
      const placement = this.#price(candidate, outline(aim));
      if (placement.cost <= limit) {
        this.placed.push(placement);
        return;
      }
      aim *= (0.9 * limit) / placement.cost;
    }
  }
}

function placeTarget(allocation: Allocation, candidate: Candidate, room: number, isFirst: boolean): void {
  const { file, ownLines, value } = candidate;
  const share = isFirst
    ? 1
    : Math.min(TUNING.maxAllowance, TUNING.baseAllowance + TUNING.allowancePerValue * value);
  const limit = Math.min(room * share, room - allocation.spent);
  const ownSize = sizeOf(file, ownLines ?? [candidate]);
  const isBulky = sizeOf(file, [candidate]) - ownSize > TUNING.smallMembers;
  if (!isBulky && allocation.placeWhole(candidate, limit)) return;
  if (!isFirst && value < TUNING.minOutlineValue) return;
  allocation.placeOutline(
    candidate,
    Math.min(limit * TUNING.outlineShare, ownSize * 1.5 + TUNING.smallMembers),
  );
}

/** A budget is a ceiling: text that is unlikely to matter costs the reader more than it gives. */
function isWorthItsRoom({ file, value, ownLines, ...range }: Candidate, room: number): boolean {
  return (
    value >= TUNING.minOutlineValue || (value * room) / sizeOf(file, ownLines ?? [range]) >= TUNING.minYield
  );
}

/** Chooses what to show of candidates that are ranked within their sections. The most wanted come first. */
export function allocate(candidates: readonly Candidate[], room: Room): Placement[] {
  const allocation = new Allocation(room);
  const inSection = (section: string): Candidate[] => candidates.filter((each) => each.section === section);
  const supporting = Object.entries(room.shares)
    .map(([section, share]) => ({ members: inSection(section), tokens: share * room.tokens }))
    .filter(({ members }) => members.length > 0);
  const targets = inSection("target").filter((target, at) => at === 0 || isWorthItsRoom(target, room.tokens));
  const allowed = supporting.reduce((left, { tokens }) => left - tokens, room.tokens);

  // The likeliest function may take the supporting sections' room, if that keeps it whole.
  const [first] = targets;
  if (first && !first.ownLines) allocation.placeWhole(first, room.tokens);
  for (const target of targets) placeTarget(allocation, target, allowed, target === first);
  let ceiling = Math.min(allowed, allocation.spent);
  for (const { members, tokens } of supporting) {
    ceiling += tokens;
    for (const member of members) {
      const limit = ceiling - allocation.spent;
      const isLead = member === members[0] && member.section === "test";
      if (!allocation.placeWhole(member, limit) && isLead) allocation.placeOutline(member, limit);
    }
  }
  // What is left over turns outlines into whole definitions, and admits the best that were passed over.
  for (const candidate of [...targets, ...supporting.flatMap(({ members }) => members.slice(0, 1))]) {
    allocation.placeWhole(candidate, room.tokens - allocation.spent);
  }
  return allocation.placed;
}
