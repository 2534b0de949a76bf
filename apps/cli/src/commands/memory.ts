import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Diagnostic, InputError } from "@firstread/contracts";
import { createImportLinker } from "@firstread/graph";
import { decodeText, redactSecrets } from "@firstread/inventory";
import {
  addCard,
  type Card,
  exportCards,
  type HashedFiles,
  importCards,
  readCards,
  removeCard,
  stalePaths,
} from "@firstread/memory";
import { deriveCards, findCard, reviewCards } from "@firstread/memory/internal";
import { counted } from "@firstread/report";
import { openStore } from "@firstread/store";
import type { Call } from "../command.js";
import { type Place, placeOf } from "../memory/place.js";
import { printCards } from "../memory/print-cards.js";
import { onlyOperand } from "../only-operand.js";
import { withProgressBar } from "../progress-bar.js";
import { writeErr, writeOut } from "../streams.js";
import { readTask } from "../task-arguments.js";

/** The tree is scanned only when a card links to it. */
const filesFor = async (place: Place, cards: readonly Card[]): Promise<HashedFiles> =>
  cards.some(({ links }) => links.length > 0) ? place.files() : [];

/** The cards that the operands name. All are found before any is changed. */
async function namedCards(call: Call): Promise<{ folder: string; cards: Card[]; files: HashedFiles }> {
  const place = placeOf(call);
  const stored = readCards(place.folder).cards;
  const cards = [...new Set(call.operands.map((id) => findCard(stored, id)))];
  return { folder: place.folder, cards, files: await filesFor(place, cards) };
}

/** `firstread memory add` */
export async function add(call: Call): Promise<number> {
  const place = placeOf(call);
  const typed = await readTask(call);
  const paths = place.paths("path");
  const files = paths.length > 0 ? await place.files() : [];
  const before = readCards(place.folder).cards;
  const card = addCard(place.folder, typed, paths, files);
  const dropped = (before.find(({ id }) => id === card.id)?.links ?? [])
    .map(({ path }) => path)
    .filter((path) => !card.links.some((link) => link.path === path));
  const message =
    "The text looks as if it held a secret. That part was not stored, since cards are sent to models.";
  const diagnostics: Diagnostic[] =
    redactSecrets(typed) === typed
      ? []
      : [{ code: "secret_redacted", severity: "warning", message, paths: [] }];
  if (dropped.length > 0) {
    const message =
      "This replaced a card with the same text, and its links. To keep them, add it again with each --path.";
    diagnostics.push({ code: "links_dropped", severity: "warning", message, paths: dropped });
  }
  return printCards(call, "Remembered.", [card], files, { diagnostics });
}

/** `firstread memory list` */
export async function list(call: Call): Promise<number> {
  const place = placeOf(call);
  const { cards, diagnostics } = readCards(place.folder);
  const files = await filesFor(place, cards);
  const shown = cards
    .filter(({ review }) => !call.has("review") || call.values("review").includes(review))
    .filter((card) => !call.has("stale") || stalePaths(card, files).length > 0);
  const summary =
    cards.length === 0
      ? 'There are no cards. `firstread memory add "TEXT"` adds one.'
      : `${shown.length < cards.length ? `${shown.length} of ` : ""}${counted(cards.length, "card")}.`;
  return printCards(call, summary, shown, files, { diagnostics });
}

/** `firstread memory show` */
export async function show(call: Call): Promise<number> {
  const { cards, files } = await namedCards(call);
  return printCards(call, `${counted(cards.length, "card")}.`, cards, files, { detailed: true });
}

/** `firstread memory approve`, `reject` and `disable` */
export async function review(call: Call, verdict: "approved" | "rejected" | "disabled"): Promise<number> {
  const { folder, cards, files } = await namedCards(call);
  const reviewed = reviewCards(folder, cards, verdict, files);
  return printCards(call, `${counted(cards.length, "card")} ${verdict}.`, reviewed, files);
}

/** `firstread memory remove` */
export async function remove(call: Call): Promise<number> {
  const { folder, cards, files } = await namedCards(call);
  for (const card of cards) removeCard(folder, card);
  return printCards(call, `${counted(cards.length, "card")} removed.`, cards, files);
}

/** `firstread memory derive` */
export async function derive(call: Call): Promise<number> {
  const { root, folder } = placeOf(call);
  const store = openStore(root);
  try {
    const { cards, files } = await withProgressBar((onProgress) =>
      store.use(
        async (index) => ({
          cards: deriveCards(folder, { ...index, importsOf: createImportLinker(index) }),
          files: index.files,
        }),
        { onProgress },
      ),
    );
    return await printCards(
      call,
      `${counted(cards.length, "card")} derived from history and imports.`,
      cards,
      files,
    );
  } finally {
    store.close();
  }
}

/** `firstread memory export` */
export async function exportAll(call: Call): Promise<number> {
  const { cards, diagnostics } = readCards(placeOf(call).folder);
  for (const { message } of diagnostics) writeErr(`firstread: warning: ${message}\n`);
  await writeOut(exportCards(cards));
  return 0;
}

async function readExport(file: string): Promise<string> {
  try {
    return decodeText(file === "-" ? await buffer(process.stdin) : readFileSync(file)) ?? "";
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      "unreadable_file",
      `${JSON.stringify(file)} cannot be read (${code}). Check the path.`,
    );
  }
}

/** `firstread memory import` */
export async function importFile(call: Call): Promise<number> {
  const file = onlyOperand(call, "file");
  const place = placeOf(call);
  const { imported, kept } = importCards(place.folder, await readExport(file), {
    name: file === "-" ? "Standard input" : file,
  });
  const rest =
    kept.length > 0
      ? ` ${counted(kept.length, "card")} here ${kept.length === 1 ? "is" : "are"} the same or newer.`
      : "";
  return printCards(
    call,
    `${counted(imported.length, "card")} imported.${rest}`,
    imported,
    await filesFor(place, imported),
  );
}
