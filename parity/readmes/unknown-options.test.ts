import { makeFolder, makeRepo } from "@firstread/testing";
import { afterEach, expect, it, vi } from "vitest";
import { openSemanticSearch } from "../../packages/embeddings/dist/index.js";
import { openFreshness, serveFreshness } from "../../packages/freshness/dist/index.js";
import { locateGit, openGit } from "../../packages/inventory/dist/index.js";
import { appendEvents, exportCards, importCards, readEvents } from "../../packages/memory/dist/index.js";
import { loadRules, selectRules } from "../../packages/rules/dist/index.js";

const root = makeRepo({ "a.py": "" });
const watchWarnings = () => vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => vi.restoreAllMocks());

it.each([
  ["loadRules", (typo) => loadRules(root, { userFiles: false, ...typo })],
  ["selectRules", (typo) => selectRules([], { task: "a", ...typo })],
  ["openSemanticSearch", (typo) => openSemanticSearch({ vectorsFolder: makeFolder(), ...typo }).close()],
  ["openFreshness", (typo) => openFreshness({ root, ...typo })],
  ["prepare", (typo) => openFreshness({ root }).prepare([{ role: "user", content: "a" }], typo)],
  ["correct", (typo) => openFreshness({ root }).correct(typo)],
  ["readEvents", (typo) => readEvents(makeFolder(), typo)],
  ["appendEvents", (typo) => appendEvents(makeFolder(), [], typo)],
  ["importCards", (typo) => importCards(makeFolder(), exportCards([]), typo)],
  ["openGit", (typo) => openGit(locateGit(root), typo)],
])("%s warns of an option that it does not know, and goes on", async (name, call) => {
  const warnings = watchWarnings();
  await call({ zebra: 1 });
  expect(warnings.mock.calls.map(([text]) => text)).toEqual([
    expect.stringContaining(`${name} has no option "zebra"`),
  ]);
});

it("does not take a frame's own fields for options", async () => {
  const warnings = watchWarnings();
  const replies = [];
  for await (const reply of serveFreshness(['{"id":1,"op":"correct","cwd":null}\n'], { root }))
    replies.push(JSON.parse(reply));
  expect(replies).toMatchObject([{ id: 1, ok: true }]);
  expect(warnings).not.toHaveBeenCalled();
});
