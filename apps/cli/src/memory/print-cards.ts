import type { Diagnostic } from "@firstread/contracts";
import { redactResult } from "@firstread/inventory";
import { type Card, type HashedFiles, stalePaths } from "@firstread/memory";
import { renderListing } from "@firstread/report";
import { cardsListing } from "@firstread/report/internal";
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
  await printResult(call, { schemaVersion: 1, cards: judged, diagnostics }, (_, options) =>
    renderListing(cardsListing(summary, judged, detailed), options),
  );
  return 0;
}
