import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { EXAMPLE_PROJECT, makeFolder, makeRepo, readmeExample, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";

const PACKAGES = fileURLToPath(new URL("../../packages", import.meta.url));

it.each(readdirSync(PACKAGES))("the README of %s prints what it says", async (name) => {
  const { code, output } = readmeExample(readFileSync(join(PACKAGES, name, "README.md"), "utf8"));
  expect(code).toContain(`from "@firstread/${name}`);
  expect(code).not.toMatch(name === "compiler" ? /\/internal\b/ : /\/internal\b|@firstread\/compiler/);

  const program = makeFolder();
  mkdirSync(join(program, "node_modules"));
  symlinkSync(PACKAGES, join(program, "node_modules", "@firstread"), "junction");
  writeFiles(program, { "example.mjs": code });
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [join(program, "example.mjs")], {
    cwd: makeRepo(EXAMPLE_PROJECT),
    env: { ...process.env, TMPDIR: process.env.TEST_SCRATCH, FORCE_COLOR: "0" },
  });
  expect(stderr).toBe("");
  expect(output, `Put a text block after the example, with its output:\n${stdout}`).toBeDefined();
  expect(stdout).toMatch(output);
});
