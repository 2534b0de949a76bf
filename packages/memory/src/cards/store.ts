// One file for each card, so that writers of different cards never meet.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, InputError } from "@firstread/contracts";
import { removeDrafts } from "@firstread/state";
import { readDocument, writeDocument } from "../documents.js";
import { unlessMissing } from "../events/segments.js";
import { type Card, checkCard, type HashedFiles, linksTo, makeCard } from "./card.js";

/** The most cards that a repository holds. */
export const MAX_CARDS = 1000;

const folderOf = (repositoryFolder: string): string => join(repositoryFolder, "cards");
const fileOf = (repositoryFolder: string, id: string): string =>
  join(folderOf(repositoryFolder), `${id}.json`);
const namesIn = (repositoryFolder: string): string[] =>
  unlessMissing(() => readdirSync(folderOf(repositoryFolder))) ?? [];

/** A repository's cards, newest first. A damaged one is reported and left as it is. Throws `newer_format`. */
export function readCards(repositoryFolder: string): { cards: Card[]; diagnostics: Diagnostic[] } {
  const cards: Card[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const name of namesIn(repositoryFolder).filter((some) => /^[0-9a-f]{12}\.json$/.test(some))) {
    const file = join(folderOf(repositoryFolder), name);
    const fields = readDocument(file);
    const card = fields && checkCard(fields);
    if (typeof card === "object" && name === `${card.id}.json`) cards.push(card);
    else if (card) {
      const message = `The card in ${file} is damaged, and is not used. Repair or delete that file.`;
      diagnostics.push({ code: "card_damaged", severity: "warning", message, paths: [] });
    }
  }
  return { cards: cards.sort((a, b) => b.updated - a.updated || a.id.localeCompare(b.id)), diagnostics };
}

/** Stores cards, or none when they would pass the limit. With `keep`, a stored card of the same id wins. */
export function saveCards(repositoryFolder: string, cards: readonly Card[], existing?: "keep"): void {
  const names = namesIn(repositoryFolder);
  const added = cards.filter(({ id }) => !existsSync(fileOf(repositoryFolder, id))).length;
  if (added > 0 && names.filter((name) => name.endsWith(".json")).length + added > MAX_CARDS) {
    throw new InputError(
      "too_many_cards",
      `A repository holds at most ${MAX_CARDS} cards. Remove some first.`,
    );
  }
  removeDrafts(folderOf(repositoryFolder));
  for (const card of cards) writeDocument(fileOf(repositoryFolder, card.id), card, existing);
}

/** Adds an approved card, linked to `paths` as they are in `files`. The same text again replaces its links. */
export function addCard(
  repositoryFolder: string,
  text: string,
  paths: readonly string[] = [],
  files: HashedFiles = [],
): Card {
  const card = makeCard("user", text, linksTo(files, paths));
  saveCards(repositoryFolder, [card]);
  return card;
}

/** The one card whose id begins so. Throws `unknown_card` or `ambiguous_card`. */
export function findCard(cards: readonly Card[], id: string): Card {
  const prefix = id.trim().toLowerCase();
  const [card, other] = cards.filter((some) => prefix !== "" && some.id.startsWith(prefix));
  if (card && !other) return card;
  throw card
    ? new InputError("ambiguous_card", `Several ids begin with ${JSON.stringify(id)}. Give more digits.`)
    : new InputError(
        "unknown_card",
        `There is no card ${JSON.stringify(id)}. \`firstread memory list\` shows the ids.`,
      );
}

/** Records the user's verdict. Approving vouches for the linked files as they are now, so the card is fresh again. */
export function reviewCard(
  repositoryFolder: string,
  card: Card,
  review: "approved" | "rejected" | "disabled",
  files: HashedFiles = [],
): Card {
  const links =
    review === "approved"
      ? linksTo(
          files,
          card.links.map(({ path }) => path),
        )
      : card.links;
  const reviewed = { ...card, review, links, updated: Date.now() };
  saveCards(repositoryFolder, [reviewed]);
  return reviewed;
}

/** Deletes a card. Unlike a rejected one, it can be derived or proposed again. */
export function removeCard(repositoryFolder: string, card: Card): void {
  if (typeof checkCard(card) === "string")
    throw new InputError("bad_card", "Pass a card that `readCards` gave.");
  const file = fileOf(repositoryFolder, card.id);
  if (readDocument(file)) rmSync(file, { force: true });
}
