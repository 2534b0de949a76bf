import { spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { BINARY, firstread, freshState, json, makeShop, refusal, TAX } from "./support.js";

const TASK = "computeTax throws RangeError for a refund";
const isPosix = process.platform !== "win32";
const hookInput = (cwd, hook_event_name) =>
  JSON.stringify({ session_id: "s", cwd, hook_event_name, prompt: TASK });

describe.runIf(isPosix).each([
  ["the disk is full", "ulimit -f 0", () => makeFolder()],
  ["the state folder cannot be made", ":", () => join(makeFolder({ file: "" }), "file", "state")],
])("when %s", (_, setUp, makeHome) => {
  const repo = makeShop();
  writeFiles(repo, { "AGENTS.md": "- Never round the tax of a refund.\n" });
  const run = (args, input = "") =>
    spawnSync("sh", ["-c", `${setUp}; exec "$@"`, "sh", process.execPath, BINARY, ...args], {
      cwd: repo,
      input,
      encoding: "utf8",
      env: { ...process.env, FIRSTREAD_HOME: makeHome() },
    });

  it("a pack is whole, with a warning", () => {
    // The warning counts against the plan's share, so in a smaller pack it would push out some reasons.
    const call = ["pack", TASK, "--budget", "deep"];
    const { status, stdout, stderr } = run([...call, "--format", "json"]);
    expect(status, stderr).toBe(0);
    const [{ plan, excerpts }, healthy] = [JSON.parse(stdout), json(repo, call)];
    expect(plan.diagnostics.map(({ code }) => code)).toEqual(["cache_unwritable"]);
    expect([{ ...plan, diagnostics: [] }, excerpts]).toEqual([healthy.plan, healthy.excerpts]);
  });

  it("a prompt still gets its plan", () => {
    expect(run(["hook", "claude"], hookInput(repo, "UserPromptSubmit"))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("1. src/tax.ts"),
    });
  });
});

it.runIf(isPosix)("runs no program that the git config names, in a pack, a rule check or a hook", () => {
  const repo = makeShop();
  const traps = makeFolder();
  const [trap, sprung] = [join(traps, "trap"), join(traps, "sprung")];
  writeFiles(traps, { trap: `#!/bin/sh\ntouch "${sprung}"\nexit 1\n` });
  chmodSync(trap, 0o755);
  const keys =
    "core.fsmonitor core.pager core.sshCommand core.alternateRefsCommand diff.external diff.trap.textconv filter.trap.process gpg.program";
  for (const key of keys.split(" ")) git(repo, "config", key, trap);
  git(repo, "config", "log.showSignature", "true");
  writeFiles(repo, { ".gitattributes": "* filter=trap diff=trap\n", "AGENTS.md": "- Never use `eval`.\n" });

  const hook = (name) => firstread(repo, ["hook", "claude"], { input: hookInput(repo, name) }).stdout;
  expect(hook("UserPromptSubmit")).toContain("src/tax.ts");
  writeFiles(repo, { "src/tax.ts": `${TAX}eval("1");\n` });
  expect(hook("Stop")).toContain("eval");
  expect(firstread(repo, ["rules", "--check", "--base", "HEAD~2"]).status).toBe(1);
  expect(json(repo, ["pack", TASK, "--diff"]).excerpts).not.toEqual([]);
  expect(existsSync(sprung)).toBe(false);
  // The traps are real: git itself springs them.
  spawnSync("git", ["status"], { cwd: repo });
  expect(existsSync(sprung)).toBe(true);
});

describe("past a limit", () => {
  it("a file is left out, and asking for it names the limit", () => {
    const repo = makeRepo({ "a.py": "tax = 1\n", "big.py": "tax = 1\n".repeat(2 ** 18 + 1) });
    expect(refusal(repo, ["related", "big.py"])).toContain("limit of 2,097,152 bytes");
    expect(json(repo, ["plan", "tax", "--path", "big.py"]).diagnostics).toMatchObject([
      { paths: ["big.py"], message: expect.stringContaining("limit of 2,097,152 bytes") },
    ]);
  });

  it("a plan says that not every file was listed", () => {
    const repo = makeShop();
    writeFiles(repo, { "firstread.json": '{"limits": {"maxFiles": 4}}' });
    const { stdout, stderr } = firstread(repo, ["plan", TASK], freshState());
    expect(stdout + stderr).toContain("limit of 4 files");
  });
});

it("prints nothing of a secret, even when debugging", () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const repo = makeShop();
  writeFiles(repo, {
    "AGENTS.md": "- Never commit secrets.\n",
    "src/tax.ts": `${TAX}export const key = "${token}" +;\n`,
    "tsconfig.json": `{"token": ${token}}`,
  });
  const env = { ...freshState().env, FIRSTREAD_DEBUG: "1" };
  const printed = (args, input = "") => Object.values(firstread(repo, args, { env, input })).join("\n");
  const check = printed(["rules", "--check"]);
  for (const part of ["src/tax.ts", "Never commit secrets"]) expect(check).toContain(part);
  const others = [printed(["pack", `key is ${token}`, "--diff"]), printed(["hook", "claude"], `{${token}`)];
  writeFiles(repo, { "firstread.json": `{"exclude": ${token}}` });
  expect([check, ...others, printed(["files"])].join()).not.toContain(token.slice(4, 16));
});
