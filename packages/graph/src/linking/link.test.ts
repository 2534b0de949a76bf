import fc from "fast-check";
import { expect, test } from "vitest";
import { link, makeTree, many } from "../../test/fixture.js";
import { buildFileGraph, updateFileGraph } from "../index.js";

/** For each language: its paths, and the lines that a file may hold, given another module `m` and names `a`, `b`. */
const LANGUAGES = {
  typescript: {
    path: (m) => `${m}.ts`,
    lines: (m, a, b) => [
      `export function ${a}() {}`,
      `export * from "./${m}";`,
      `export { ${a} as ${b} } from "./${m}";`,
      `export * as ${a} from "./${m}";`,
      `import { ${a} } from "./${m}"; ${a}.${b}();`,
      `import * as ns from "@app/${m}"; ns.${a}();`,
    ],
    manifests: {
      "tsconfig.json": ['{"extends":"./base.json"}', "{}"],
      "base.json": ['{"compilerOptions":{"paths":{"@app/*":["./*"]}}}', "{}"],
    },
  },
  python: {
    path: (m) => `${m}/__init__.py`,
    lines: (m, a, b) => [
      `class ${a}: pass`,
      `from ${m} import *`,
      `from ${m} import ${a} as ${b}`,
      `import ${m} as ${a}`,
      `${a}.${b}()`,
      `import ${m}\n${m}.${a}.${b}()`,
    ],
  },
  go: {
    path: (m) => `${m < "o" ? "x" : "y"}/${m}.go`,
    head: ['package p\nimport "app/x"', "package p", 'package q\nimport x "app/y"'],
    lines: (_m, a, b) => [
      `func ${a}() {}`,
      `func (t T) ${a}() {}`,
      `var _ = x.${a}()`,
      `var _ = ${a}(v.${b}())`,
    ],
    manifests: { "go.mod": ["module app", "module other"] },
  },
  rust: {
    path: (m) => `src/${m === "m" ? "lib" : m}.rs`,
    lines: (m, a, b) => [
      `pub struct ${a};`,
      `pub use crate::${m}::*;`,
      `pub use app::${m}::${a} as ${b};`,
      `use crate::${a};`,
      `fn f(_: ${a}) {}`,
    ],
    manifests: { "Cargo.toml": ['[package]\nname = "app"', ""] },
  },
  java: {
    path: (m) => `${m}.java`,
    head: ["package x;", "package y; import x.*;", "package z; import y.Aa;"],
    lines: (m, a, b) => [`class ${a} {}`, `class ${a} { class ${b} {} }`, `class U${m} extends ${a}.${b} {}`],
  },
  ruby: {
    path: (m) => `lib/${m}.rb`,
    lines: (m, a, b) => [`class ${a}\nend`, `module ${a}\n${b}.new\nend`, `${a}::${b} = 1`, `require "${m}"`],
  },
};
const MODULES = ["m", "n", "o", "p"];

const nameFinder = (tree, texts) => (name) =>
  new Set(tree.files.flatMap(({ path }, file) => (texts[path].split(/\W/).includes(name) ? file : [])));

test.each(Object.entries(LANGUAGES))("an update equals a fresh build in %s", async (_name, language) => {
  const name = fc.constantFrom("Aa", "BbCc");
  const line = fc
    .tuple(fc.constantFrom(...MODULES), name, name, fc.nat(59))
    .map(([m, a, b, pick]) => language.lines(m, a, b).at(pick % language.lines(m, a, b).length));
  const text = fc
    .tuple(fc.constantFrom(...(language.head ?? [""])), fc.array(line, { maxLength: 3 }))
    .map(([head, lines]) => `${[head, ...lines].join("\n")}\n`);
  const manifests = Object.entries(language.manifests ?? {});
  const edit = fc.oneof(
    { weight: 12, arbitrary: fc.tuple(fc.constantFrom(...MODULES.map(language.path)), text) },
    { weight: 1, arbitrary: fc.tuple(fc.constant(language.path("extra")), text) },
    ...manifests.map(([path, texts]) => ({
      weight: 1,
      arbitrary: fc.tuple(fc.constant(path), fc.constantFrom(...texts)),
    })),
  );
  const steps = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 12, maxLength: 12 });
  let changes = 0;
  await fc.assert(
    fc.asyncProperty(steps, async (edits) => {
      let texts = Object.fromEntries([
        ...MODULES.map((m) => [language.path(m), ""]),
        ...manifests.map(([path, [first]]) => [path, first]),
      ]);
      let { tree, graph } = await link(texts);
      for (const step of edits) {
        texts = { ...texts, ...Object.fromEntries(step) };
        const after = await makeTree(texts);
        const before = { ...tree, readText: () => expect.unreachable() };
        const updated = await updateFileGraph(graph, before, after);
        expect(updated).toEqual(await buildFileGraph(after));
        expect(await updateFileGraph(graph, before, after, nameFinder(after, texts))).toEqual(updated);
        if (updated !== graph) changes++;
        [tree, graph] = [after, updated];
      }
    }),
    { seed: 2, numRuns: 30 },
  );
  expect(changes).toBeGreaterThan(25);
});

test("an ordinary edit reads only the edited file and what it imports", async () => {
  const texts = {
    ...many(30, "user#.py", "from a import f"),
    "a.py": "def f(): pass",
    "b.py": "def g(): pass",
    "data.json": "{}",
  };
  const { tree, graph } = await link(texts);
  const after = await makeTree({
    ...texts,
    "user1.py": "from b import g",
    "a.py": "def f(): return 1",
    "data.json": "[]",
  });
  const updated = await updateFileGraph(graph, tree, after);
  expect([...after.factsRead].filter((path) => path.endsWith(".py")).sort()).toEqual([
    "a.py",
    "b.py",
    "user1.py",
  ]);
  expect(updated).toEqual(await buildFileGraph(after));
});

test("a new name relinks only the importers that write it", async () => {
  const texts = {
    ...many(30, "user#.py", "from a import f"),
    "a.py": "from b import f",
    "b.py": "def f(): pass",
  };
  const { tree, graph } = await link(texts);
  const unused = { ...texts, "a.py": "from b import f\ndef g(): pass" };
  const after = await makeTree(unused);
  await updateFileGraph(graph, tree, after, nameFinder(after, unused));
  expect([...after.factsRead].sort()).toEqual(["a.py", "b.py"]);

  const shadowed = { ...texts, "a.py": "def f(): pass" };
  const moved = await link(shadowed);
  expect(moved.importsOf("user1.py")).toEqual(["a.py"]);
  expect(await updateFileGraph(graph, tree, moved.tree, nameFinder(moved.tree, shadowed))).toEqual(
    moved.graph,
  );
});

test("a name that moves behind a chain of barrels relinks its distant users", async () => {
  const texts = {
    "main.ts": 'import { c } from "./outer";',
    "outer.ts": 'export { b as c } from "./inner";',
    "inner.ts": 'export * from "./middle";',
    "middle.ts": 'export * from "./one"; export * from "./two";',
    "one.ts": "",
    "two.ts": "export function b() {}",
  };
  const { tree, graph } = await link(texts);
  const moved = await link({ ...texts, "one.ts": "export function b() {}" });
  expect(moved.importsOf("main.ts")).toEqual(["one.ts", "outer.ts"]);
  expect(await updateFileGraph(graph, tree, moved.tree)).toEqual(moved.graph);
});
