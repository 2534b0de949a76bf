import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "@firstread/contracts";
import { redactSecrets } from "@firstread/inventory";
import { fieldsOf } from "../documents.js";

const ORIGINS = ["user", "derived", "proposed"] as const;
const REVIEWS = ["approved", "derived", "pending", "rejected", "disabled"] as const;
const MAX_TEXT = 500;
const MAX_LINKS = 20;

/** A file or folder that a card is about, and its hash when the card was last known to hold. */
export interface CardLink {
  path: string;
  hash: string;
}

/** One remembered fact about a repository. */
export interface Card {
  /** Twelve hex digits. The same fact always has the same id. */
  id: string;
  text: string;
  origin: (typeof ORIGINS)[number];
  /** Only `approved` and `derived` cards are used. */
  review: (typeof REVIEWS)[number];
  links: CardLink[];
  /** Milliseconds since 1970. */
  updated: number;
}

const digestOf = (text: string): string => createHash("sha1").update(text).digest("hex");

/** One line, so that a card cannot pass for a heading or an instruction block in a plan. */
function oneLine(text: string): string {
  return stripVTControlCharacters(text)
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** A new card. `key` tells it from other cards, by default its text. Throws `bad_card` beyond the limits. */
export function makeCard(origin: Card["origin"], text: string, links: CardLink[], key?: string): Card {
  const line = oneLine(redactSecrets(text));
  if (line === "" || line.length > MAX_TEXT) {
    throw new InputError(
      "bad_card",
      `A card holds 1 to ${MAX_TEXT} characters, not ${line.length}. State one fact.`,
    );
  }
  if (links.length > MAX_LINKS) {
    throw new InputError(
      "bad_card",
      `A card links to at most ${MAX_LINKS} paths. Link their folder instead.`,
    );
  }
  const review = ({ user: "approved", derived: "derived", proposed: "pending" } as const)[origin];
  return {
    id: digestOf(key ?? line.toLowerCase()).slice(0, 12),
    text: line,
    origin,
    review,
    links,
    updated: Date.now(),
  };
}

/** Whether a card that we write ourselves would be within the limit; very long paths can break it. */
export const fitsCard = (text: string): boolean => text.length <= MAX_TEXT;

/** The card that a parsed value holds, or the name of the first field that is wrong. */
export function checkCard(value: unknown): Card | string {
  const fields = fieldsOf(value);
  const { id, text, links, updated } = fields;
  const origin = ORIGINS.find((known) => known === fields.origin);
  const review = REVIEWS.find((known) => known === fields.review);
  if (typeof id !== "string" || !/^[0-9a-f]{12}$/.test(id)) return "id";
  if (typeof text !== "string" || oneLine(text) === "" || !fitsCard(oneLine(text))) return "text";
  if (!origin) return "origin";
  if (!review) return "review";
  if (typeof updated !== "number" || Number.isNaN(new Date(updated).getTime())) return "updated";
  if (!Array.isArray(links) || links.length > MAX_LINKS) return "links";
  const checked = links
    .map(fieldsOf)
    .flatMap(({ path, hash }) =>
      typeof path === "string" &&
      path.length <= 4096 &&
      typeof hash === "string" &&
      /^[0-9a-f]{40}$/.test(hash)
        ? { path, hash }
        : [],
    );
  return checked.length < links.length
    ? "links"
    : { id, text: oneLine(text), origin, review, links: checked, updated };
}

/** The working tree's files, as an index or an inventory lists them. A list must not change once it has been passed. */
export type HashedFiles = readonly CardLink[];

/** Whether a file is the linked path or lies below it. */
export const isUnder = (file: string, link: string): boolean => file === link || file.startsWith(`${link}/`);

/** A thousand cards are judged against one list, so it is searched once for each folder and never for a file. */
const knownHashes = new WeakMap<HashedFiles, Map<string, string | undefined>>();

function hashOf(files: HashedFiles, path: string): string | undefined {
  const hashes =
    knownHashes.get(files) ??
    new Map<string, string | undefined>(files.map((file) => [file.path, file.hash]));
  knownHashes.set(files, hashes);
  if (!hashes.has(path)) {
    const below = files
      .filter((file) => isUnder(file.path, path))
      .map((file) => `${file.path}\0${file.hash}`);
    hashes.set(path, below.length > 0 ? digestOf(below.sort().join("\0")) : undefined);
  }
  return hashes.get(path);
}

/** Links to these files or folders as they are now. Throws `unknown_path` for one that is not among the files. */
export function linksTo(files: HashedFiles, paths: readonly string[]): CardLink[] {
  return [...new Set(paths)].map((path) => {
    const hash = hashOf(files, path);
    if (hash) return { path, hash };
    throw new InputError(
      "unknown_path",
      `${JSON.stringify(path)} is not an indexed file or folder. Link the card to one that \`firstread files\` lists.`,
    );
  });
}

/** The card's paths that have changed or gone. A card with none is fresh. */
export function stalePaths({ links }: Card, files: HashedFiles): string[] {
  return links.filter(({ path, hash }) => hashOf(files, path) !== hash).map(({ path }) => path);
}

/** Whether the card's review state lets it reach plans. */
export const isAccepted = ({ review }: Card): boolean => review === "approved" || review === "derived";

/** Whether a card may be shown to a model: it is approved or derived, and fresh. */
export function isUsable(card: Card, files: HashedFiles): boolean {
  return isAccepted(card) && stalePaths(card, files).length === 0;
}
