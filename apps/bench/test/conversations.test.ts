import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { commit, git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { assistant, TASK, TAX, toolUse, user } from "../../../packages/hooks/test/conversation.js";
import { bench, json, PLACE } from "./support.js";

const AUTHOR = "/home/someone/shop";
const call = (id, name, input, toolUseResult = {}) => [
  assistant(toolUse(name, input, id)),
  { ...user([{ type: "tool_result", tool_use_id: id }]), toolUseResult },
];
const RECORDS = [
  user(`${TASK} <b>`),
  ...call("1", "Edit", { file_path: `${AUTHOR}/src/tax.js`, old_string: "rate;", new_string: "rate | 0;" }),
  user("thanks"),
  ...call("2", "Grep", { pattern: "draw_banner" }, { filenames: [] }),
  ...call("3", "Edit", { file_path: `${AUTHOR}/src/banner.js`, old_string: "{}", new_string: "{ }" }),
  // No hook may know of this before it is written.
  assistant("See src/banner.js and src/banner.js."),
];
const TRANSCRIPT = RECORDS.map((record) =>
  JSON.stringify({ cwd: AUTHOR, timestamp: "2025-01-01T00:00:00Z", ...record }),
).join("\n");
const makeShop = () =>
  makeRepo({
    "src/tax.js": TAX,
    "src/banner.js": "export function drawBanner() {}\n",
    "src/cart.js": 'import { computeTax } from "./tax.js";\nexport const total = computeTax(1, 2);\n',
  });

function makeRows() {
  const folder = makeFolder({ "repos/.keep": "" });
  const rows = ["one", "two"].map((name) => {
    const repo = makeShop();
    const baseCommit = git(repo, "rev-parse", "HEAD");
    commit(repo, "Publish", { "log.jsonl": TRANSCRIPT });
    const blob = git(repo, "rev-parse", "HEAD:log.jsonl");
    renameSync(repo, join(folder, "repos", `acme__${name}`));
    return { id: name, repo: `acme/${name}`, blob, prompts: [1, 4].map((line) => ({ line, baseCommit })) };
  });
  writeFiles(folder, { "rows.jsonl": rows.map((row) => JSON.stringify(row)).join("\n") });
  return folder;
}

it("scores what the hooks say against what each turn then did, and keeps no prompt", () => {
  const report = json(makeRows(), "conversations", "rows.jsonl", ...PLACE);
  expect(report.groups.map(({ name }) => name)).toEqual([
    "All",
    "First prompts",
    "Later prompts",
    "acme/one",
    "acme/two",
  ]);
  expect(report.groups[0]).toMatchObject({
    prompts: 4,
    speaks: { value: 0.5 },
    firstUsed: { value: 1, count: 2 },
    editsNamed: { value: 0.5, count: 4 },
    editsNamedInTurn: { value: 1 },
    searchUsed: { value: 1, count: 2 },
  });
  const shares = report.curve.map(({ speaks }) => speaks.value);
  expect(shares[0]).toBe(0.5);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(JSON.stringify(report)).not.toContain("rounds");
});

it("fits a model", () => {
  const folder = makeRows();
  json(folder, "conversations", "rows.jsonl", "--train", "model.json", ...PLACE);
  const { edited } = JSON.parse(readFileSync(join(folder, "model.json"), "utf8"));
  expect(edited["plan.chance"]).toBeGreaterThan(0);
});

it("shows a user's own transcript on a timeline, and leaves their repository alone", () => {
  const [repo, folder] = [makeShop(), makeFolder({ "mine.jsonl": TRANSCRIPT, "empty.jsonl": "{}" })];
  const { stdout } = bench(
    folder,
    "conversations",
    "--transcript",
    "mine.jsonl",
    "--repo",
    repo,
    "--format",
    "html",
    ...PLACE,
  );
  expect(stdout).toMatch(
    /rounds the wrong way &#60;b&#62;[\s\S]*1\. src\/tax.js[\s\S]*2\. thanks[\s\S]*drawBanner/,
  );
  expect(git(repo, "status", "--porcelain", "--ignored")).toBe("");
  for (const args of [["--transcript", "empty.jsonl", "--repo", repo], ["empty.jsonl"], []])
    expect(bench(folder, "conversations", ...args, ...PLACE).status).toBe(2);
});
