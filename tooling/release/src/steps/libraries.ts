import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLE_PROJECT, readmeExample, writeFiles } from "@firstread/testing";
import { root } from "../../../../scripts/workspace.mjs";
import { installedLibraries } from "../installs.js";
import { nodes } from "../options.js";
import { entriesOf, LIBRARIES } from "../packages.js";
import { checkEach, run, userEnvironment } from "../run.js";

/** Runs the first `js` block of each installed README, and compiles against every entry's declarations. */
export async function check(): Promise<void> {
  const projectOf = await installedLibraries();
  const releases = await nodes();
  await checkEach(LIBRARIES, async (library) => {
    const cwd = projectOf(library.name);
    const readme = readFileSync(join(cwd, "node_modules", library.name, "README.md"), "utf8");
    const example = readmeExample(readme).code;
    assert.ok(example.includes(`from "${library.name}`), "The README has no example that imports it.");
    assert.doesNotMatch(example, /\/internal\b/, "The example imports an internal entry.");
    const imports = entriesOf(library).map(
      ({ specifier }, at) => `export * as entry${at} from "${specifier}";\n`,
    );
    writeFiles(cwd, { ...EXAMPLE_PROJECT, "example.js": example, "entries.ts": imports.join("") });
    await checkEach(releases, async ({ node }) => {
      assert.ok(
        await run([node, "example.js"], { cwd, env: userEnvironment(node) }),
        "The example printed nothing.",
      );
    });
  });

  const modules = join(root, "node_modules");
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "--lib", "es2023"];
  const nodeTypes = ["--typeRoots", join(modules, "@types"), "--types", "node"];
  const files = LIBRARIES.map(({ name }) => join(projectOf(name), "entries.ts"));
  await run([
    process.execPath,
    join(modules, "typescript", "bin", "tsc"),
    ...options,
    ...nodeTypes,
    ...files,
  ]);
}
