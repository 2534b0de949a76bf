import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { CLI, expectReleasedFields, json, makeShop, openRecording, run, TASK, TAX } from "./support.js";

const recorded = openRecording("cli");
const shop = makeShop();
writeFiles(shop, {
  "src/tax.ts": TAX.replace("  return", "  console.log(rate);\n  return"),
  "edges.json": '{"edges": [{"from": "src/banner.ts", "to": "src/money.ts"}]}',
  ".mcp.json": "{}\n",
});
const PLANNING = "--mode bug_fix --path src/money.ts --diff --limit 3 --semantic --no-embeddings";

// In order: a call may need what an earlier one stored. CARD is the id of the first card.
it.each([
  ["index . --rebuild", 0],
  [`plan TASK ${PLANNING} --debug-scores`, 0],
  ["prepare-task - --mode=Bug-Fix", 0],
  ["--repo . --limit 2 TASK --mode feature", 0],
  ['"--force breaks computeTax" --mode refactor', 0],
  [`pack TASK --budget brief --audit ${PLANNING} --debug-scores`, 0],
  ["get-pack TASK --budget 3000 --mode review", 0],
  ["search computeTax --kind file --kind symbol --limit 5 --snippets", 0],
  ["related src/tax.ts --diff --limit 5", 0],
  ["related --symbol computeTax --path src/tax.ts", 0],
  ["tests src/tax.ts src/money.ts --limit 5", 0],
  ["diff --no-untracked --limit 5", 0],
  ["files", 0],
  [`inspect TASK --out ../page.html --show-task --budget deep ${PLANNING}`, 0],
  ["rules TASK --mode test --path src --diff --budget 400 --semantic --no-embeddings", 0],
  ["rules --check --base main", 1],
  ["report --client claude", 0],
  ["evidence --client claude", 0],
  ["stats --last 5 --client claude", 0],
  ["sync --rules --agents claude,codex --dry-run --force --yes -y --no-import-codex-mcp", 0],
  ['memory add "Tax tests need the seeded database" --path src/tax.ts', 0],
  ["memory show CARD", 0],
  ["memory reject CARD", 0],
  ["memory disable CARD", 0],
  ["memory approve CARD", 0],
  ["memory list --review approved --review derived --review pending --review rejected --review disabled", 0],
  ["memory list --stale", 0],
  ["memory export", 0],
  ["memory import -", 0],
  ["memory remove CARD", 0],
  ["memory derive", 0],
  ['feedback record TASK --read src/money.ts --edited src/tax.ts --ran "npm test" --outcome passed', 0],
  ["feedback record --suggested src/tax.ts --edited src/tax.ts --outcome failed", 0],
  ["feedback report --days 7", 0],
  ["feedback on", 0],
  ["feedback off", 0],
  ["feedback reset", 0],
  ["graph import edges.json --name edges", 0],
  ["graph list", 0],
  ["graph remove edges", 0],
  ["install claude-code codex cursor opencode gemini agy pi --dry-run --quiet", 0],
  ["install claude --yes", 0],
  ["install cursor -g -y", 0],
  ["doctor", 0],
  ["uninstall cursor --global --dry-run -y", 0],
  ["uninstall cursor -g", 0],
  ["uninstall --yes", 0],
  ["clean", 0],
  ["clean --all", 0],
])("firstread %s gives its released fields", (line, expected) => {
  const isImport = line.startsWith("memory import");
  const input = isImport ? run(CLI, shop, "memory export").stdout : TASK;
  const call = line.replace("CARD", () => json(CLI, shop, "memory list").cards[0].id);
  const { status, stdout, stderr } = run(CLI, shop, `${call} --format json`, { input });
  expect(status, stderr).toBe(expected);
  expectReleasedFields(recorded, line, JSON.parse(stdout));
});

it.each([
  ["", /Usage/],
  ["--help", /Usage/],
  ["help memory add", /--path/],
  ["plan -h", /--diff/],
  ["memory", /memory add/],
  ["hook --help", /--quiet/],
  ...["--version", "-V", "-v", "version", "plan --version"].map((line) => [line, /^\d+\.\d+\.\d+\S*\n$/]),
  ["plan TASK --format text --mode explain", /src\/tax\.ts/],
  ["plan --format markdown -- TASK", /src\/tax\.ts/],
  ...["bash", "zsh", "fish", "powershell"].map((shell) => [`completions ${shell}`, /__complete/]),
  // What the completion scripts that users have saved ask.
  ["__complete plan --form", /--format/],
])("firstread %s prints its answer", (line, expected) => {
  const { status, stdout, stderr } = run(CLI, shop, line);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(expected);
});

it.each([
  "pln TASK",
  "plan",
  "plan TASK --nonsense",
  "plan TASK --limit 0",
  "plan TASK --format xml",
  "files src",
  "memory ad",
  "plan TASK --repo nowhere",
])("firstread %s exits 2 and prints no result", (line) => {
  expect(run(CLI, shop, line)).toMatchObject({ status: 2, stdout: "" });
});

it("takes a model's folder for embeddings warm", () => {
  const { status, stderr } = run(CLI, shop, `embeddings warm --model "${makeFolder()}" --format json`);
  expect(status).toBe(2);
  expect(stderr).toMatch(/onnx/i);
});

it.each(["append", "strict", "project"])("serves freshness with the policy %s", (policy) => {
  const input = '{"id":1,"op":"prepare","session":"a","messages":[{"role":"user","content":"Hello"}]}\n';
  const { status, stdout } = run(
    CLI,
    shop,
    `fresh serve --policy ${policy} --budget 9000 --agent-root /app`,
    { input },
  );
  expect(status).toBe(0);
  expectReleasedFields(recorded, "fresh serve", JSON.parse(stdout));
});

it("passes another server's bytes and exit status through mcp-proxy", () => {
  const line = `mcp-proxy --name other -- "${process.execPath}" -e "process.exitCode=3;process.stdin.pipe(process.stdout)"`;
  expect(run(CLI, shop, line, { input: "{}\n" })).toMatchObject({ status: 3, stdout: "{}\n" });
});
