import type { Diagnostic } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { type Card, type HashedFiles, stalePaths } from "@firstread/memory";
import { renderListing } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";

/** Prints cards with their freshness under a one-line summary. `detailed` adds dates and hashes. */
export async function printCards(
  call: Call,
  summary: string,
  cards: readonly Card[],
  files: HashedFiles,
  { diagnostics = [], detailed = false }: { diagnostics?: Diagnostic[]; detailed?: boolean } = {},
): Promise<number> {
  const judged = redactResult(cards).map((card) => {
    const changed = stalePaths(card, files);
    return { ...card, freshness: changed.length > 0 ? "stale" : "fresh", stalePaths: changed };
  });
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
  await printResult(call, { schemaVersion: 1, cards: judged, diagnostics }, (_, options) =>
    renderListing(
      { summary: [[summary], ...(needsLook ? [[advice]] : [])], sections: [{ title: "Cards", items }] },
      options,
    ),
  );
  return 0;
}
