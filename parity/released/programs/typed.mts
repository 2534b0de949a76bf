import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { openRepo, type Repo, renderPack, renderPlan, renderSearch, type TaskOptions } from "@firstread/compiler";
import { InputError, isInputError, type Pack, type Plan } from "@firstread/contracts";
import { planSchema } from "@firstread/contracts/schemas";

const task = "computeTax fails on a negative tax rate";
const phases: string[] = [];
const repo: Repo = openRepo(".", { onProgress: ({ phase }) => phases.push(phase) });
const options: TaskOptions = { mode: "bug_fix", paths: ["src/money.ts"], limit: 5, signal: new AbortController().signal };

await repo.index({ rebuild: true });
assert(phases.length > 0);
const plan: Plan = await repo.plan(task, options);
assert(planSchema.safeParse(plan).success);
assert.match(renderPlan(plan, { format: "markdown" }), /src\/money\.ts/);
const pack: Pack = await repo.pack(task, { ...options, budget: "brief" });
assert.match(renderPack(pack), /RangeError/);
assert.match(renderSearch(await repo.search("computeTax", { kinds: ["symbol"] })), /src\/tax\.ts/);
assert.match(JSON.stringify(await repo.related({ symbol: "computeTax" })), /src\/checkout\.ts/);
assert.match(JSON.stringify(await repo.relatedTests(["src/tax.ts"], { limit: 3 })), /tax\.test\.ts/);
assert.match(JSON.stringify(await repo.readLines("src/tax.ts", { startLine: 4, endLine: 4 })), /RangeError/);
assert.match(JSON.stringify(await repo.inspect(task, { budget: 2000 })), /src\/tax\.ts/);
assert.match(JSON.stringify(await repo.overview()), /typescript/);
assert.match(JSON.stringify(await repo.files()), /docs\/rates\.md/);
assert.match(JSON.stringify(await repo.rules(task, { rules: { budget: 200 } })), /never be negative/);

writeFileSync("node_modules/edges.json", '{"edges": [{"from": "src/banner.ts", "to": "src/money.ts"}]}');
await repo.importOverlay("node_modules/edges.json", { name: "edges" });
assert.equal((await repo.overlays()).overlays[0]?.name, "edges");
await repo.removeOverlay("edges");

writeFileSync("src/banner.ts", 'console.log("Welcome");\n');
assert.match(JSON.stringify(await repo.currentDiff({ includeUntracked: false })), /src\/banner\.ts/);
assert.equal((await repo.checkRules({ base: "main" })).counts.ignored, 1);
await assert.rejects(repo.plan(""), (error) => isInputError(error) && error instanceof InputError);
await repo.close();
console.log("done");
