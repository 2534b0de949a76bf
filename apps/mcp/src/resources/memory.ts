import { openWorkspace } from "@firstread/hooks";
import { readCards, readEvents } from "@firstread/memory";
import { isUsable } from "@firstread/memory/internal";
import { renderFitted, section } from "./layout.js";
import type { Resource } from "./resource.js";

const DAYS = 30;
const FILES_SHOWN = 20;

/** The cards that plans may use, and what earlier conversations did in this working tree. */
export const memory: Resource = {
  name: "memory",
  description: "What Firstread remembers of this repository: facts, and the files that agents recently used.",
  prefix: "firstread://repo/memory",
  mimeType: "text/markdown",
  async read(_address, request) {
    const { root } = request.repo;
    const folder = openWorkspace(root).dataFolder;
    const { events, diagnostics } = readEvents(folder, {
      worktree: root,
      since: Date.now() - DAYS * 86_400_000,
    });
    const stored = readCards(folder);
    const { files } =
      events.length + stored.cards.length > 0 ? await request.repo.files(request.call) : { files: [] };
    const cards = stored.cards.filter((card) => isUsable(card, files));
    // An agent may have read a file that is gone by now, or that is never to be named.
    const indexed = new Set(files.map(({ path }) => path));
    const mostOften = (type: "read" | "edit"): [string, number][] => {
      const counts = new Map<string, number>();
      for (const event of events) {
        if (event.type === type && indexed.has(event.path))
          counts.set(event.path, (counts.get(event.path) ?? 0) + 1);
      }
      return [...counts].sort((a, b) => b[1] - a[1]).slice(0, FILES_SHOWN);
    };
    const lines = (counts: [string, number][]) =>
      counts.map(([literal, count]) => [{ literal }, { aside: String(count) }]);
    const conversations = new Set(events.map(({ conversation }) => conversation)).size;
    return renderFitted(
      {
        facts: cards.map(({ text, links }) => [text, ...links.map(({ path }) => ({ literal: path }))]),
        edited: mostOften("edit"),
        read: mostOften("read"),
        diagnostics: [...stored.diagnostics, ...diagnostics],
      },
      ({ facts, edited, read }) => ({
        summary: [[`Conversations that the hooks recorded in the last ${DAYS} days: ${conversations}.`]],
        sections: [
          section("Remembered", facts),
          section("Edited most often", lines(edited)),
          section("Read most often", lines(read)),
        ],
      }),
      request,
    );
  },
};
