import type { Listing } from "../listing/listing.js";

/** A memory card, and how it stands against today's files. */
interface JudgedCard extends Record<"id" | "text" | "review" | "origin" | "freshness", string> {
  updated: number;
  links: readonly { path: string; hash: string }[];
  stalePaths: readonly string[];
}

/** Cards under a one-line summary. `detailed` adds dates and hashes. */
export function cardsListing(summary: string, judged: readonly JudgedCard[], detailed: boolean): Listing {
  const items = judged.map((card) => ({
    line: [{ literal: card.id }, `(${card.review}, ${card.freshness})`, card.text],
    details: [
      ...(detailed
        ? [[`Origin: ${card.origin}. Last changed: ${new Date(card.updated).toISOString()}.`]]
        : []),
      ...card.links.map(({ path, hash }) => [
        { literal: path },
        ...(detailed ? [{ aside: hash.slice(0, 12) }] : []),
        ...(card.stalePaths.includes(path) ? ["has changed"] : []),
      ]),
    ],
  }));
  const needsLook = judged.some(
    ({ review, freshness }) => review === "pending" || (review === "approved" && freshness === "stale"),
  );
  const advice = "A pending or stale card is not used. If it is true, run `firstread memory approve ID`.";
  return { summary: [[summary], ...(needsLook ? [[advice]] : [])], sections: [{ title: "Cards", items }] };
}
