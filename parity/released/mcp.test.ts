import { writeFiles } from "@firstread/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { start } from "../../apps/mcp/test/support.js";
import { CLI, expectReleasedFields, makeShop, openRecording, SERVER, TASK, TAX } from "./support.js";

const recorded = openRecording("mcp");
const shop = makeShop();
// Only a function that is too long for a pack has the fields of an outline.
const PADDING = Array.from({ length: 600 }, (_, at) => `  amount += ${at} - ${at};\n`).join("");
writeFiles(shop, { "src/tax.ts": TAX.replace("< 0", "<= 0").replace("  return", `${PADDING}  return`) });
const planning = {
  task: TASK,
  mode: "bug_fix",
  paths: ["src/money.ts"],
  includeCurrentDiff: true,
  semantic: false,
};

describe.each([
  ["firstread mcp", [CLI, "mcp"]],
  ["firstread-mcp", [SERVER]],
])("%s", (_, program) => {
  let server: Awaited<ReturnType<typeof start>>;
  beforeAll(async () => {
    server = await start({
      program,
      args: ["--repo", shop, "--compat", "repoctx", "--max-reply-bytes", "40000"],
    });
    await server.warm();
  });
  afterAll(() => server.client.close());

  it.each([
    ["prepare_task", planning],
    ["get_pack", { ...planning, budget: "brief", part: 1 }],
    ["get_pack", { task: TASK, budget: 3000 }],
    ["search", { query: "computeTax", limit: 5, kinds: ["file", "symbol"], snippets: true }],
    ["related", { path: "src/tax.ts", symbol: "computeTax", includeCurrentDiff: true, limit: 5 }],
    ["related_tests", { paths: ["src/tax.ts"] }],
    ["current_diff", { includeUntracked: false }],
  ])("answers %s with %j", async (tool, args) => {
    const key = `${tool} ${Object.keys(args)}`;
    expectReleasedFields(recorded, key, await server.json(tool, { ...args, repo: shop }));
    expect(await server.text(tool, { ...args, format: "markdown" })).toContain("src/tax");
  });

  it("answers get_task_context", async () => {
    const result = JSON.parse(await server.text("get_task_context", { task: TASK }));
    expectReleasedFields(recorded, "get_task_context", result);
  });

  it.each(["bugfix", "feature", "refactor", "review_diff", "write_tests", "explain_area"])(
    "gives the prompt %s",
    async (name) => {
      const { messages } = await server.client.getPrompt({ name, arguments: { task: TASK } });
      expect(JSON.stringify(messages)).toContain("src/tax.ts");
    },
  );

  it.each([
    [`repo/summary?repo=${encodeURIComponent(shop)}`, /typescript/i],
    ["repo/test-map?under=src", /src\/tax\.test\.ts/],
    ["repo/dependency-graph", /src\/tax\.ts/],
    ["repo/memory", /\S/],
    ["file/src/tax.ts?lines=3-4", /RangeError/],
    ["symbol/roundCents?path=src/money.ts", /Math\.round/],
    ["pack/TASK_ID/brief?part=1", /RangeError/],
  ])("reads firstread://%s", async (path, expected) => {
    const { taskId } = await server.json("prepare_task", { task: TASK });
    expect(await server.read(`firstread://${path.replace("TASK_ID", taskId)}`)).toMatch(expected);
  });
});
