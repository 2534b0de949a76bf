// The file in test/format-1 is what the first release wrote. Never regenerate it: a new format gets a new folder.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeRepo } from "@firstread/testing";
import { expect, it, onTestFinished } from "vitest";
import { dataFolderOf } from "../memory/data-folder.js";
import { openRepo } from "../open-repo.js";

it("follows a stored overlay's edges, and finds it again by its name", async () => {
  const repo = openRepo(
    makeRepo({
      "src/checkout.ts": "export function checkout() {}\n",
      "src/card.ts": "export function charge() {}\n",
    }),
  );
  onTestFinished(() => repo.close());
  const stored = fileURLToPath(new URL("../../test/format-1/overlays", import.meta.url));
  cpSync(stored, join(dataFolderOf(repo.root), "overlays"), { recursive: true });

  expect(await repo.overlays()).toMatchObject({
    overlays: [{ name: "wiring", format: "edge-list", files: 2, edges: 1, newEdges: 1, staleFiles: 0 }],
    diagnostics: [],
  });
  expect((await repo.related({ path: "src/checkout.ts" })).imports).toMatchObject([{ path: "src/card.ts" }]);
  await repo.removeOverlay("wiring");
  expect((await repo.overlays()).overlays).toEqual([]);
});
