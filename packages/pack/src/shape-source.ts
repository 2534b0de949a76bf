import type { LineRange, Pack, PackOmission } from "@firstread/contracts";
import {
  allowlist,
  dedupe,
  pipeline,
  quarantine,
  rank,
  stage,
  tokens,
  trace,
  trimToBudget,
} from "@firstread/shaping";
import { allocate, covers, type Placement, type Room } from "./allocate.js";
import type { Admitted } from "./assemble.js";
import type { Candidate } from "./candidates/candidate.js";
import { estimateTokens } from "./count-tokens.js";
import { rawText, shortName } from "./excerpt.js";
import { sizeOf } from "./source-file.js";
import { TUNING } from "./tuning.js";

/** A candidate, or a file of the plan that offers none because it may not or cannot be read. */
export interface Offer {
  path: string;
  candidate?: Candidate;
}

/** What the stages let through, and what they dropped, most wanted first. */
export interface ShapedSource {
  admitted: Admitted[];
  omissions: PackOmission[];
  audit: NonNullable<Pack["audit"]>;
}

interface Row {
  id: number;
  path: string;
  candidate: Candidate;
  /** The id of the row whose excerpt holds this one's lines. */
  shownIn?: number;
  shown?: LineRange[] | undefined;
  text?: string;
  addition?: string;
}

const HEADING_TOKENS = 25;
const SUPPORTING_WEIGHT = { target: 1, test: 0.05, neighbor: 0.005, doc: 0.005 };

function priorityOf({ candidate }: Row): number {
  const { section, value, file, ownLines } = candidate;
  if (section !== "target" || value >= TUNING.leadValue) return value;
  const cost = sizeOf(file, ownLines ?? [candidate]) + HEADING_TOKENS;
  return value / cost;
}

/** Puts the placed rows first, and marks the others with the excerpt that shows them anyway, if one does. */
function arrange(rows: readonly Row[], placements: readonly Placement[]): Row[] {
  const rowOf = new Map(rows.map((row) => [row.candidate, row]));
  const placed = placements.flatMap(({ candidate, shown, addition }) => {
    const row = rowOf.get(candidate);
    rowOf.delete(candidate);
    return row ? [{ ...row, shownIn: row.id, shown, addition, text: rawText(candidate, shown) }] : [];
  });
  const others = [...rowOf.values()].map((row) => ({
    ...row,
    shownIn: placed.find((each) => covers(each, row.candidate))?.id ?? row.id,
  }));
  return [...placed, ...others];
}

function toOmission({ path, candidate }: Offer, stageName: string): PackOmission {
  if (!candidate || candidate.signatures) return { path, stage: stageName };
  const { startLine, endLine, name } = candidate;
  return { path, startLine, endLine, ...(name !== undefined && { name: shortName(name) }), stage: stageName };
}

/** A row costs what it adds to the rendered pack. The trace's token figures are not used. */
function serializer(value: unknown): string {
  return (value as Partial<Row>).addition ?? "";
}

/**
 * Runs the offers through the shaping stages. The result can be cut to any smaller size, since parts
 * that are counted one by one can come to a few tokens more when they are joined.
 */
export function shapeSource(
  offers: readonly Offer[],
  room: Omit<Room, "costOf">,
  tokenizer: tokens.Tokenizer,
): (overshoot: number) => ShapedSource {
  const traced = <Result>(run: () => Result) =>
    tokens.scoped({ serializer, tokenizer: estimateTokens }, () => trace({ idField: "id" }, run));
  // `trimToBudget` charges two tokens for each record's separator.
  const costOf = (text: string): number => tokenizer(text) + 2;
  const readable = offers.flatMap(({ path, candidate }) => (candidate ? [path] : []));
  const numbered = offers.map((offer, id) => ({ id, ...offer }));
  const [ranked, ranking] = traced(() => {
    const rows = allowlist(numbered, { field: "path", allowed: readable }) as Row[];
    return rank(rows, { by: priorityOf });
  });
  const placements = allocate(
    ranked.map(({ candidate }) => candidate),
    { ...room, costOf },
  );
  const spent = placements.reduce((sum, { cost }) => sum + cost, 0);
  const screen = pipeline([
    stage(dedupe, { key: "shownIn" }),
    stage(quarantine, { fields: "text", hardened: true, action: "flag", into: "flagged" }),
  ]);
  const arranged = arrange(ranked, placements);
  const [screened, screening] = traced(() => screen(arranged));

  const worth = ({ candidate }: Offer): number =>
    candidate ? candidate.value * SUPPORTING_WEIGHT[candidate.section] : 1;
  return (overshoot) => {
    const [admitted, trimming] = traced(() =>
      trimToBudget(screened, { maxTokens: spent - overshoot, tokenizer }),
    );
    const entries = [ranking, screening, trimming].flatMap((each) => each.entries);
    const droppedBy = new Map(entries.flatMap((entry) => entry.droppedIds.map((id) => [id, entry.stage])));
    const isShown = ({ candidate }: Offer): boolean =>
      admitted.some((each) => candidate && covers(each, candidate));
    const omissions = rank(
      numbered.filter((offer) => droppedBy.has(offer.id) && !isShown(offer)),
      { by: worth },
    ).map((offer) => toOmission(offer, droppedBy.get(offer.id) ?? ""));
    const audit = entries.map((entry) => ({
      stage: entry.stage,
      recordsIn: entry.inCount,
      recordsOut: entry.outCount,
    }));
    return { admitted, omissions, audit };
  };
}
