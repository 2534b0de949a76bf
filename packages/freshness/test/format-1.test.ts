// The files in format-1 are what the first release wrote. Never regenerate them: a new format gets a new folder.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { openFreshness } from "../src/index.js";
import { sessionFolderName } from "../src/ledger/state.js";

const STORED = fileURLToPath(new URL("./format-1", import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(join(STORED, path), "utf8"));

it("looks for a conversation's state where it was left", () => {
  expect(sessionFolderName("/src/shop", "a")).toBe("session-12ae58efa17c0e82");
});

it("repeats a saved correction in its place, byte for byte", async () => {
  const root = makeFolder({ "tax.py": "def tax(amount):\n    return amount * 0.25\n" });
  const stateFolder = makeFolder();
  const folder = join(stateFolder, sessionFolderName(root, "a"));
  cpSync(join(STORED, "session"), folder, { recursive: true });
  const saved = readJson("session/ledger.json");
  writeFileSync(join(folder, "ledger.json"), JSON.stringify({ ...saved, ledger: { ...saved.ledger, root } }));

  // The last message that was sent is the correction, which a host does not store.
  const sent = readJson("sent.json");
  const nextTurn = [
    { role: "assistant", content: "25%." },
    { role: "user", content: "Thanks." },
  ];
  const session = openFreshness({ root, stateFolder, sessionId: "a" });
  const { messages, diagnostics } = await session.prepare([...sent.slice(0, -1), ...nextTurn]);
  expect(diagnostics).toEqual([]);
  expect(messages).toEqual([...sent, ...nextTurn]);
});
