import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { git, writeFiles } from "@firstread/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { instructions } from "../../../packages/agents/src/install/editors/instructions.js";
import { connect, makeShop, pathsOf, start, TASK } from "./support.js";

const shop = makeShop();
let server: Awaited<ReturnType<typeof start>>;
beforeAll(async () => {
  server = await start({ args: ["--repo", shop] });
  await server.warm();
});
afterAll(() => server.client.close());

describe("tools", () => {
  it("lists read-only tools, and names each in the instructions", async () => {
    const { tools } = await server.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      "prepare_task",
      "get_pack",
      "search",
      "related",
      "related_tests",
      "current_diff",
      "check_change",
      "overview",
    ]);
    for (const { name, annotations, description, inputSchema } of tools) {
      expect(annotations.readOnlyHint).toBe(true);
      expect(description.length).toBeLessThan(2000);
      expect(inputSchema.properties.repo.type).toBe("string");
      expect(server.client.getInstructions()).toContain(name);
    }
  });

  it("takes under 5,000 characters of each request, with the installed instructions", async () => {
    const { tools } = await server.client.listTools();
    const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    const installed = instructions("firstread").snippet;
    expect(installed).toContain("prepare_task");
    expect((JSON.stringify(listed) + server.client.getInstructions() + installed).length).toBeLessThan(5000);
  });

  it("plans a task without showing source", async () => {
    const text = await server.text("prepare_task", { task: TASK });
    expect(text).toContain("1. `src/tax.ts`");
    expect(text).toContain("src/tax.test.ts");
    expect(text).not.toContain("amount * rate");
    const plan = await server.json("prepare_task", {
      task: TASK,
      mode: "refactor",
      paths: ["docs/rates.md"],
    });
    expect(plan.taskType).toBe("refactor");
    expect(pathsOf(plan.targetFiles)).toContain("docs/rates.md");
  });

  it("searches, relates and finds tests", async () => {
    const found = await server.json("search", { query: "roundCent", kinds: ["symbol"], limit: 1 });
    expect(found).toMatchObject({ files: [], symbols: [{ name: "roundCents", path: "src/money.ts" }] });
    const { callers } = await server.json("related", { symbol: "computeTax" });
    expect(pathsOf(callers)).toContain("src/checkout.ts");
    expect(await server.text("related_tests", { paths: ["src/tax.ts"] })).toMatch(
      /vitest.*src\/tax\.test\.ts/,
    );
  });

  it("takes a path as results cite it, or as a URL", async () => {
    for (const path of ["src/tax.ts:3-6", "src/tax.ts:3", pathToFileURL(join(shop, "src/tax.ts")).href]) {
      expect((await server.json("related", { path })).paths).toEqual(["src/tax.ts"]);
    }
  });

  it("names the limit that an argument is over", async () => {
    expect(await server.refusal("related_tests", { paths: Array(501).fill("src") })).toMatch(
      /`paths`.*500 paths/,
    );
    expect(await server.refusal("related", { symbol: "a".repeat(4097) })).toMatch(
      /`symbol`.*4096 characters/,
    );
    expect(await server.refusal("prepare_task", { task: "a".repeat(2 ** 20 + 1) })).toMatch(/`task`.*1 MB/);
  });

  it("sees edits made between calls, and writes nothing itself", async () => {
    expect((await server.json("current_diff")).changes).toEqual([]);
    writeFiles(shop, { "src/refund.ts": "export function refundOrder() {}\n" });
    expect(await server.text("current_diff")).toContain("refundOrder");
    expect((await server.json("check_change")).findings).toMatchObject([
      { kind: "unused", subject: "refundOrder" },
    ]);
    expect((await server.json("current_diff", { includeUntracked: false })).changes).toEqual([]);
    expect(git(shop, "status", "--porcelain", "--ignored")).toBe("?? src/refund.ts");
  });

  it("takes null, an empty string and a client's own additions as not given", async () => {
    const padded = { task: TASK, mode: null, repo: "", paths: [], semantic: false, wait_for_previous: true };
    expect(await server.text("prepare_task", padded)).toBe(await server.text("prepare_task", { task: TASK }));
  });

  it.each([
    ["prepare_task", {}, "Missing argument `task`"],
    ["prepare_task", { task: " " }, "Bad argument `task`: The task is empty"],
    ["prepare_task", { task: 3 }, "Bad argument `task`: expected string"],
    ["prepare_task", { task: TASK, mode: "fix" }, 'Bad argument `mode`: expected one of "bug_fix"'],
    ["prepare_task", { task: TASK, path: "a" }, "Unknown argument `path`. Did you mean `paths`?"],
    ["prepare_task", { task: TASK, repo: "/no/such/folder" }, "Bad argument `repo`"],
    ["get_pack", { task: TASK, budget: "huge" }, "Bad argument `budget`"],
    ["get_pack", { task: TASK, part: 9 }, "Bad argument `part`"],
    ["search", { query: "tax", limit: 0 }, "Bad argument `limit`"],
    ["search", { query: "tax", kinds: ["class"] }, "Bad argument `kinds`"],
    ["related", {}, "Bad argument `path` or `symbol`"],
    ["related", { symbol: "computeTux" }, "Bad argument `symbol`"],
    ["related_tests", { paths: [] }, "Bad argument `paths`"],
    ["related_tests", { paths: ["src/tux.ts"] }, "Did you mean src/tax.ts?"],
  ])("refuses %s with %j", async (tool, args, message) => {
    expect(await server.refusal(tool, args)).toContain(message);
  });

  it("offers get_task_context only with --compat repoctx", async () => {
    const call = { name: "get_task_context", arguments: { task: TASK } };
    await expect(server.client.callTool(call)).rejects.toThrow("There is no tool get_task_context");
    const compat = await connect({ cwd: shop, args: ["--compat", "repoctx"] });
    const context = JSON.parse(await compat.text(call.name, call.arguments));
    const item = (path) => ({ path, reason: expect.stringMatching(/\w/), score: expect.any(Number) });
    expect(context).toEqual({
      summary: expect.stringContaining("src/tax.ts"),
      relevant_docs: [item("docs/rates.md")],
      relevant_files: expect.arrayContaining([item("src/tax.ts")]),
      related_tests: [item("src/tax.test.ts")],
      graph_neighbors: expect.any(Array),
      context_markdown: await compat.text("prepare_task", call.arguments),
    });
  });
});
