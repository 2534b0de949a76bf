import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";

it("answers despite a misspelt option, warns of it once, and the tests' recorder hears that", () => {
  const program = `
    import { openRepo } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const repo = openRepo(".");
    for (const _ of [1, 2]) console.log((await repo.plan("fix computeTax", { limt: 1 })).targetFiles[0].path);
    await repo.close();`;
  const log = join(makeFolder(), "log");
  const script = join(makeFolder({ "main.mjs": program }), "main.mjs");
  const { stdout, stderr } = spawnSync(process.execPath, [script], {
    cwd: makeFolder({ "tax.js": "export function computeTax() {}\n" }),
    env: { ...process.env, TEST_UNKNOWN_OPTIONS: log },
    encoding: "utf8",
  });
  const message = 'plan has no option "limt". Did you mean "limit"?';
  expect(stdout).toBe("tax.js\ntax.js\n");
  expect(stderr).toContain(message);
  expect(readFileSync(log, "utf8")).toBe(`${message}\n`);
});
