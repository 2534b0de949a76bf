import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";

const SCRIPT = fileURLToPath(new URL("check-imports.mjs", import.meta.url));
const manifest = (other) => JSON.stringify({ dependencies: { [`@firstread/${other}`]: "*" } });

function check(files) {
  const root = makeFolder({
    "docs/architecture.md": "| `packages/one` | A job | two |\n| `packages/two` | A job | one |\n",
    "packages/one/package.json": manifest("two"),
    "packages/one/src/a.ts": 'import "./b.js";\nimport "./c.js";\nimport "@firstread/two";\n',
    "packages/one/src/b.ts": 'import "./c.js";\n',
    "packages/one/src/c.ts": "",
    "packages/two/package.json": manifest("one"),
    "packages/two/src/index.ts": "",
    ...files,
  });
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, root], { encoding: "utf8" });
  return { status, stderr: stderr.replaceAll("\\", "/") };
}

it("passes files that share an import", () => {
  expect(check({})).toEqual({ status: 0, stderr: "" });
});

it.each([
  [
    "packages/one/src/c.ts",
    'import type { A } from "./a.js";',
    "src/b.ts -> packages/one/src/c.ts -> packages/one/src/a.ts",
  ],
  [
    "packages/one/src/b.ts",
    'await import("./a.js");',
    "src/a.ts -> packages/one/src/b.ts -> packages/one/src/a.ts",
  ],
  [
    "packages/two/src/index.ts",
    'export * from "@firstread/one/internal";',
    "@firstread/one -> @firstread/two -> @firstread/one",
  ],
  ["packages/two/src/index.ts", 'import "@firstread/three";', "does not allow"],
])("fails when %s holds %s", (path, text, message) => {
  expect(check({ [path]: text })).toEqual({ status: 1, stderr: expect.stringContaining(message) });
});
