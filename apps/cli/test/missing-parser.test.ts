import { spawnSync } from "node:child_process";
import { cpSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { BINARY, freshState, makeShop } from "./support.js";

it.each(["tree-sitter-typescript.wasm", "web-tree-sitter.wasm"])(
  "parses and links files again once %s is back",
  (name) => {
    const installed = join(makeFolder({ "package.json": '{"type":"module"}' }), "dist");
    cpSync(dirname(BINARY), installed, {
      recursive: true,
      filter: (path) => !/tree-sitter-(?!typescript)/.test(path),
    });
    const options = { cwd: makeShop(), env: { ...process.env, ...freshState().env }, encoding: "utf8" };
    const index = () =>
      JSON.parse(
        spawnSync(process.execPath, [join(installed, "firstread.js"), "index", "--format", "json"], options)
          .stdout,
      );
    const file = join(installed, "grammars", name);

    renameSync(file, `${file}.away`);
    const without = index();
    expect(without).toMatchObject({
      repositories: [{ imports: 0 }],
      diagnostics: [{ code: "parse_failed", message: expect.stringContaining("Install Firstread again") }],
    });
    expect(index()).toEqual(without);
    renameSync(`${file}.away`, file);
    expect(index()).toMatchObject({ repositories: [{ imports: 3 }], diagnostics: [] });
  },
);
