import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { addCard, appendEvents, repositoryDataFolder, reviewCard } from "@firstread/memory";
import { stateFolders } from "@firstread/store";
import { makeFolder, writeFiles } from "@firstread/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { makeShop, start, TASK } from "./support.js";

const HIDDEN = "never-to-be-shown";
const outside = makeFolder({ "note.txt": HIDDEN });
const shop = makeShop({
  ".gitignore": "scratch/\n",
  "firstread.json": '{"exclude": ["private/"]}',
  ".env": `KEY=${HIDDEN}\n`,
  "private/plan.md": HIDDEN,
  "scratch/draft.md": HIDDEN,
  "src/db 100%.py": `password = "${HIDDEN}-7Qx9"\n`,
});
symlinkSync(join(outside, "note.txt"), join(shop, "link.txt"));
symlinkSync(outside, join(shop, "door"));

let server: Awaited<ReturnType<typeof start>>;
beforeAll(async () => {
  server = await start({ roots: [shop] });
  await server.warm();
});
afterAll(() => server.client.close());

describe("resources", () => {
  it("describes the repository", async () => {
    expect(await server.read("firstread://repo/summary")).toContain("`typescript` — 4");
    expect(await server.read("firstread://repo/test-map")).toContain("`src/tax.ts` by `src/tax.test.ts`");
    expect(await server.read("firstread://repo/test-map?under=docs")).not.toContain("src/tax.ts");
    expect(await server.read("firstread://repo/dependency-graph")).toContain(
      "`src/money.ts` — imported by 1",
    );
    await expect(server.read("firstread://repo/nothing")).rejects.toMatchObject({ code: -32002 });
  });

  it("remembers what agents read, except files that are left out", async () => {
    const origin = { time: Date.now(), worktree: shop, client: "claude", conversation: "one" };
    const reads = ["src/tax.ts", "src/tax.ts", ".env"].map((path) => ({
      ...origin,
      type: "read",
      tool: "Read",
      path,
    }));
    appendEvents(repositoryDataFolder(stateFolders().data, join(shop, ".git")), reads);
    const text = await server.read("firstread://repo/memory");
    expect(text).toContain("`src/tax.ts` — 2");
    expect(text).not.toContain(".env");
  });

  it("gives only fresh, approved cards, in the resource, plans and packs", async () => {
    const folder = repositoryDataFolder(stateFolders().data, join(shop, ".git"));
    const calls = ["prepare_task", "get_pack"].map(
      (name) => () => server.client.callTool({ name, arguments: { task: TASK } }),
    );
    const answers = async () => [
      await server.read("firstread://repo/memory"),
      ...(await Promise.all(calls.map((call) => call()))).map(({ content }) => content[0].text),
    ];
    // The server has answered this task before the cards come, so it must not repeat itself.
    await answers();
    const card = addCard(folder, `${TASK}: ask accounting`);
    addCard(folder, `${TASK}: outdated`, ["src/tax.ts"], [{ path: "src/tax.ts", hash: "0".repeat(40) }]);
    for (const text of await answers()) {
      expect(text).toContain("ask accounting");
      expect(text).not.toContain(": outdated");
    }
    reviewCard(folder, card, "disabled");
    expect((await answers()).join()).not.toContain("ask accounting");
  });

  it("reads slices and definitions, redacted", async () => {
    expect(await server.read("firstread://file/src/money.ts?lines=2-3")).toBe(
      "  return Math.round(value * 100) / 100;\n}\n",
    );
    expect(await server.read("firstread://file/src/db%20100%25.py")).toBe('password = "[REDACTED]"\n');
    expect(await server.read("firstread://symbol/roundCents")).toMatch(
      /^src\/money.ts:1-3 roundCents\nexport function/,
    );
    await expect(server.read("firstread://file/src/money.ts?lines=9")).rejects.toThrow("Use 1-3");
    await expect(server.read("firstread://file/src")).rejects.toThrow("is a folder");
  });

  it("lists a plan's packs, which are those of get_pack", async () => {
    const { taskId } = await server.json("prepare_task", { task: TASK });
    const uri = `firstread://pack/${taskId}/brief`;
    expect((await server.client.listResources()).resources.map((each) => each.uri)).toContain(uri);
    const pack = await server.read(uri);
    expect(pack).toContain("amount * rate");
    expect(pack).toBe(await server.text("get_pack", { task: TASK, budget: "brief" }));
    await expect(server.read("firstread://pack/0123/brief")).rejects.toThrow("No recent plan");
  });

  it.each([
    ["a parent path", relative(shop, join(outside, "note.txt"))],
    ["an absolute path", join(outside, "note.txt")],
    ["backslashes", relative(shop, join(outside, "note.txt")).replaceAll("/", "\\")],
    ["a link", "link.txt"],
    ["a linked folder", "door/note.txt"],
    ["a sensitive file", "src/../.env"],
    ["an excluded file", "private/plan.md"],
    ["an ignored file", "scratch/draft.md"],
    ["git's own files", ".git/config"],
  ])("does not follow %s", async (_, path) => {
    for (const spelled of [path, encodeURIComponent(path)]) {
      await expect(server.read(`firstread://file/${spelled}`)).rejects.toMatchObject({ code: -32602 });
    }
    expect(await server.refusal("related", { path })).toContain("Bad argument `path`");
    const pack = await server.client.callTool({
      name: "get_pack",
      arguments: { task: "read it", paths: [path] },
    });
    expect(JSON.stringify(pack)).not.toContain(HIDDEN);
  });

  it("does not take an excluded folder, or git's own, for a repository", async () => {
    for (const [folder, path] of [
      ["private", "plan.md"],
      ["scratch", "draft.md"],
      [".git", "config"],
    ]) {
      const uri = `firstread://file/${path}?repo=${encodeURIComponent(join(shop, folder))}`;
      await expect(server.read(uri)).rejects.toMatchObject({ code: -32602 });
    }
  });
});

describe("prompts", () => {
  const textOf = async (name, args) =>
    (await server.client.getPrompt({ name, arguments: args })).messages[0].content.text;

  it("gives each kind of task with its plan", async () => {
    const kinds = {
      bugfix: "bug fix",
      feature: "feature",
      refactor: "refactor",
      review_diff: "review",
      write_tests: "test",
      explain_area: "explain",
    };
    expect((await server.client.listPrompts()).prompts.map(({ name }) => name)).toEqual([
      ...Object.keys(kinds),
      "write_checks",
    ]);
    for (const [name, kind] of Object.entries(kinds)) {
      const text = await textOf(name, { task: TASK });
      for (const part of [TASK, `Task type: ${kind}.`, "`src/tax.ts`"]) expect(text).toContain(part);
    }
  });

  it("asks for checks with the draft and the rules that are left", async () => {
    writeFiles(shop, { "AGENTS.md": "- Never use `eval`.\n- Keep functions small.\n" });
    const text = await textOf("write_checks").finally(() => writeFiles(shop, { "AGENTS.md": null }));
    expect(text).toMatch(/firstread checks verify[\s\S]*id: no-eval[\s\S]*AGENTS.md:2 Keep functions small/);
  });

  it("needs a task, except to review the diff", async () => {
    await expect(textOf("bugfix", {})).rejects.toThrow("Missing argument `task`");
    writeFiles(shop, { "src/refund.ts": "export function refundOrder() {}\n" });
    expect(await textOf("review_diff")).toContain("1. `src/refund.ts`");
  });
});
