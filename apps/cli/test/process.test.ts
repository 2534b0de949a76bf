import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, lstatSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { BINARY, firstread, freshState, json, makeShop, pathsOf, TAX } from "./support.js";

const TASK = "computeTax throws RangeError for a refund";
const withoutGit = () => ({ env: { ...freshState().env, PATH: makeFolder() } });

/** Every entry below a folder, with the times that any write, even one undone, would move. */
function snapshot(folder) {
  return ["", ...readdirSync(folder, { recursive: true })].sort().map((path) => {
    const stats = lstatSync(join(folder, path));
    return [path, stats.mtimeMs, stats.ctimeMs, stats.isFile() && readFileSync(join(folder, path), "base64")];
  });
}

it.each([
  ["with git", freshState],
  ["with no git on PATH", withoutGit],
])("changes nothing in the repository or .git, %s", (_, makeOptions) => {
  const repo = makeShop();
  writeFiles(repo, { "src/tax.ts": `${TAX}// edited\n`, "src/new.ts": "export {};\n" });
  // Stale stat data is what tempts git to rewrite its index.
  utimesSync(join(repo, "src/money.ts"), 1, 1);
  const before = snapshot(repo);
  const options = makeOptions();
  const calls = [
    ["plan", TASK, "--diff"],
    ["search", "tax"],
    ["related", "computeTax"],
    ["tests", "src/tax.ts"],
    ["diff"],
    ["files"],
    ["index", "--rebuild"],
    ["doctor"],
    ["clean"],
  ];
  for (const args of calls) expect(firstread(repo, args, options).status, args[0]).toBe(0);
  expect(snapshot(repo)).toEqual(before);
});

it("gives the same answers with no git on PATH", () => {
  const repo = makeShop();
  writeFiles(repo, { "src/tax.ts": TAX.replace("books", "bread") });
  const options = withoutGit();
  for (const args of [["plan", TASK], ["diff"]]) {
    const { diagnostics, ...expected } = json(repo, args);
    expect(json(repo, args, options)).toMatchObject(expected);
  }
});

it("plans in a folder that is no git repository", () => {
  const folder = makeFolder({ "tax.ts": TAX });
  expect(pathsOf(json(folder, ["plan", TASK]).targetFiles)).toEqual(["tax.ts"]);
});

it("ends quietly when the reader closes the pipe", async () => {
  const child = spawn(process.execPath, [BINARY, "files"], { cwd: makeShop() });
  child.stdout.destroy();
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const [status] = await once(child, "close");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

it("prints only the result on stdout through npm start, reading --repo from where it was typed", () => {
  const repo = makeShop();
  const workspace = fileURLToPath(new URL("../../..", import.meta.url));
  const cwd = join(workspace, "docs");
  const args = ["plan", TASK, "--format", "json", "--repo", relative(cwd, repo)];
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD)/i.test(name)),
  );
  const { status, stdout, stderr } = spawnSync("npm", ["start", "--", ...args], {
    cwd,
    env,
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  expect(stdout).toBe(firstread(cwd, args).stdout);
});

it("answers plan and the prompt hook from their single files alone, also after an edit", () => {
  const [cwd, { env }] = [makeShop(), freshState()];
  const folder = makeFolder({ "package.json": '{ "type": "module" }' });
  const filter = (path: string) => !/-[A-Z0-9]{8}\.mjs$/.test(path);
  cpSync(dirname(BINARY), join(folder, "dist"), { recursive: true, filter });
  writeFiles(cwd, { "AGENTS.md": "- Always run `npm test` before you finish.\n" });
  const expected = firstread(cwd, ["plan", TASK], { env }).stdout;
  const run = (args: string[], input = "") =>
    spawnSync(process.execPath, [join(folder, "dist/firstread.js"), ...args], {
      cwd,
      input,
      env: {
        ...env,
        PATH: process.env.PATH,
        HOME: folder,
        FIRSTREAD_DEBUG: "1",
        FIRSTREAD_HOOK_DEADLINE_MS: "25000",
      },
      encoding: "utf8",
    });
  expect(run(["plan", TASK])).toMatchObject({ stdout: expected, stderr: "" });
  const event = { hook_event_name: "UserPromptSubmit", session_id: "one", cwd, prompt: TASK };
  expect(run(["hook", "claude"], JSON.stringify(event))).toMatchObject({
    stdout: expect.stringContaining("src/tax.ts"),
    stderr: "",
  });
  writeFiles(cwd, { "firstread.json": '{ "exclude": ["docs"] }' });
  // With another home, git's ignore files differ, and the next scan would start afresh.
  expect(firstread(cwd, ["index"], { env: { ...env, HOME: folder, XDG_CONFIG_HOME: "" } }).status).toBe(0);
  writeFiles(cwd, { "src/tax.ts": `${TAX}export function refundTax() {}\n` });
  expect(run(["plan", "refundTax is wrong"])).toMatchObject({
    stdout: expect.stringMatching(/refundTax:\d/),
    stderr: "",
  });
});
