import { InputError, warnOfUnknownOptions } from "@firstread/contracts";
import { redactResult, redactSecrets } from "@firstread/inventory";
import { DOCUMENT_VERSION, fieldsOf, parseDocument } from "../documents.js";
import { type Card, checkCard } from "./card.js";
import { readCards, saveCards } from "./store.js";

/** Cards as the JSON text that {@link importCards} reads. */
export function exportCards(cards: readonly Card[]): string {
  return `${JSON.stringify({ version: DOCUMENT_VERSION, cards: redactResult(cards) }, null, 2)}\n`;
}

/** The parser's own message would quote the file. */
function faultOf(text: string): string {
  try {
    JSON.parse(text.replace(/^\uFEFF/, " "));
    return `lacks "version": ${DOCUMENT_VERSION} or a list of "cards"`;
  } catch (error) {
    const position = String(error).match(/at position (\d+)/)?.[1];
    return `is not valid JSON${position ? ` (line ${text.slice(0, Number(position)).split("\n").length})` : ""}`;
  }
}

/**
 * Adds exported cards with their review states. Of two with one id, the one changed later stays. Nothing is
 * stored unless every card is valid: throws `bad_export` or `newer_format`, naming the text as `name`.
 * Secrets are redacted from each card's text, after `redact` if that is given.
 */
export function importCards(
  repositoryFolder: string,
  text: string,
  options: { name?: string; redact?: (text: string) => string } = {},
): { imported: Card[]; kept: Card[] } {
  warnOfUnknownOptions("importCards", options, { name: true, redact: true });
  const { name = "The export", redact } = options;
  const list = parseDocument(text, name)?.cards;
  if (!Array.isArray(list)) {
    throw new InputError("bad_export", `${name} ${faultOf(text)}. Give what \`memory export\` wrote.`);
  }
  const cards = list.map(fieldsOf).map((fields, at) => {
    const card = checkCard({
      ...fields,
      text:
        typeof fields.text === "string" ? redactSecrets(redact?.(fields.text) ?? fields.text) : fields.text,
    });
    if (typeof card !== "string") return card;
    throw new InputError(
      "bad_export",
      `${name}: card ${at + 1} has a missing or wrong "${card}". Fix it; nothing was imported.`,
    );
  });
  const stored = new Map(readCards(repositoryFolder).cards.map((card) => [card.id, card]));
  const latest = new Map(cards.toSorted((a, b) => a.updated - b.updated).map((card) => [card.id, card]));
  const imported: Card[] = [];
  const kept: Card[] = [];
  for (const card of latest.values()) {
    const own = stored.get(card.id);
    const isOwnLater = own && (own.updated > card.updated || JSON.stringify(own) === JSON.stringify(card));
    if (isOwnLater) kept.push(own);
    else imported.push(card);
  }
  saveCards(repositoryFolder, imported);
  return { imported, kept };
}
