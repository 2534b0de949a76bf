import { InputError } from "@firstread/contracts";
import type { Card, HashedFiles } from "./card.js";
import { reviewCard } from "./store.js";

function checkLinksExist({ id, links }: Card, files: HashedFiles): void {
  const gone = links.find((link) => !files.some(({ path }) => `${path}/`.startsWith(`${link.path}/`)));
  if (!gone) return;
  throw new InputError(
    "unknown_path",
    `Card ${id} links to ${JSON.stringify(gone.path)}, which is gone, so nothing was approved. \`memory add\` its text again with the new --path.`,
  );
}

/** Reviews several cards. If one that is to be approved links to a path that is gone, none is changed. */
export function reviewCards(
  folder: string,
  cards: readonly Card[],
  verdict: "approved" | "rejected" | "disabled",
  files: HashedFiles,
): Card[] {
  for (const card of verdict === "approved" ? cards : []) checkLinksExist(card, files);
  return cards.map((card) => reviewCard(folder, card, verdict, files));
}
