import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@firstread/testing";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { openComparison } from "./compare-types.js";
import { CHECKOUT, HERE, makeShop } from "./support.js";

const ENTRIES = readdirSync(join(HERE, "api")).map((file) => {
  const name = file.replace(".d.ts.txt", "");
  const [folder, subpath] = name.split("-");
  return {
    specifier: `@firstread/${name.replace("-", "/")}`,
    folder,
    text: readFileSync(join(HERE, "api", file), "utf8"),
    source: join(CHECKOUT, "packages", folder, "src", `${subpath ?? "index"}.ts`),
    // Never written. It is beside the source so that it finds the same dependencies.
    frozen: join(CHECKOUT, "packages", folder, "src", `released-${name}.d.ts`),
  };
});
const TYPED_PROGRAM = join(HERE, "programs", "typed.mts");

const CHANGES = [
  ["export const a: 1;", "export const b: 1;", "a is gone"],
  ["export interface A { a: 1 }", "export const A: 1;", "A is gone"],
  ["export function f(o: { a?: 1 }): void;", "export function f(o: { b?: 1 }): void;", "f(o).a is gone"],
  ["export function f(o: { a?: 1 }): void;", "export function f(o: { a: 1 }): void;", "now required"],
  [
    "export function f(o: { a: 1 }): void;",
    "export function f(o: { a: 1; b: 1 }): void;",
    "new and required",
  ],
  ["export function f(a: 1): void;", "export function f(a: 1, b: 1): void;", "another argument"],
  ["export function f(): string;", "export function f(): Promise<string>;", "was string"],
  ["export function f(): Promise<{ a: 1 }[]>;", "export function f(): Promise<{ a?: 1 }[]>;", "undefined"],
  ['export interface A { f(a: "x" | "y"): void }', 'export interface A { f(a: "x"): void }', 'was "y"'],
  ['export const A: readonly ["x", "y"];', 'export const A: readonly ["x", "z"];', 'was "y"'],
  ['export const A: readonly ["x", "y"];', 'export const A: readonly ["x", "y", "z"];', ""],
  [
    "export function f(o: { a: 1 }): { a: 1 };",
    "export function f(o: { a?: 1; b?: 1 }, c?: 1): { a: 1; b: 1 };",
    "",
  ],
].map(([before, after, problem], at) => ({
  before,
  after,
  problem,
  files: ["before", "after"].map((side) => join(HERE, `${side}-${at}.d.ts`)),
}));

describe("types", () => {
  const { breaksBetween, errorsIn } = openComparison(
    CHECKOUT,
    [...ENTRIES.map(({ source }) => source), TYPED_PROGRAM],
    Object.fromEntries([
      ...ENTRIES.map(({ frozen, text }) => [
        frozen,
        `${text.replace(/'@firstread\/(\w+)[^']*'/g, "'released/$1'")}\nexport {};`,
      ]),
      ...CHANGES.flatMap(({ files, before, after }) => [
        [files[0], before],
        [files[1], after],
      ]),
    ]),
    Object.fromEntries(
      ENTRIES.map(({ specifier, frozen }) => [specifier.replace("@firstread", "released"), [frozen]]),
    ),
  );

  it.each(ENTRIES)("of $specifier take and give what they did", ({ frozen, source }) => {
    expect(breaksBetween(frozen, source)).toEqual([]);
  });

  it("accept a released program", () => {
    expect(errorsIn(TYPED_PROGRAM)).toEqual([]);
  });

  it.each(CHANGES)("are told apart: $before and $after", ({ files, problem }) => {
    expect(breaksBetween(...files).join()).toEqual(problem && expect.stringContaining(problem));
  });
});

describe("the built libraries", () => {
  const project = makeShop();
  writeFiles(project, { ".git/info/exclude": "node_modules\n" });
  const programs = join(project, "node_modules", "programs");
  cpSync(join(HERE, "programs"), programs, { recursive: true });
  mkdirSync(join(project, "node_modules", "@firstread"));
  for (const folder of new Set(ENTRIES.map((entry) => entry.folder))) {
    symlinkSync(
      join(CHECKOUT, "packages", folder),
      join(project, "node_modules/@firstread", folder),
      "junction",
    );
  }
  const outputOf = (name) => {
    const env = { ...process.env, TMPDIR: process.env.TEST_SCRATCH };
    const ran = spawnSync(process.execPath, [join(programs, name)], { cwd: project, env, encoding: "utf8" });
    expect(ran.status, ran.stderr).toBe(0);
    return ran.stdout;
  };

  it("export every released value", () => {
    const imports = ENTRIES.map(({ specifier, text }, at) => {
      const names = [...text.matchAll(/^export (?:function|const|class|namespace|\{) (\w+)/gm)].map(
        ([, name]) => name,
      );
      return `import { ${[...new Set(names)].map((name) => `${name} as ${name}${at}`)} } from "${specifier}";`;
    });
    expect(imports.join()).toContain("openRepo");
    writeFiles(programs, { "names.mjs": imports.join("\n") });
    outputOf("names.mjs");
  });

  it("run a released program that asks a repository everything", () => {
    const { outputText } = ts.transpileModule(readFileSync(TYPED_PROGRAM, "utf8"), {
      compilerOptions: { target: "ES2022", module: "ES2022" },
    });
    writeFiles(programs, { "typed.mjs": outputText });
    expect(outputOf("typed.mjs")).toBe("done\n");
  });

  it.each([
    ["agents", /src\/tax\.ts.*10.*20.*That file is generated/s],
    ["compiler", /\S/],
    ["contracts", /^2000\nfalse \[ 'taskId' \]/],
    ["embeddings", /^src\/media\.js/],
    ["eval", /^0\.5/],
    ["freshness", /tax\.py.*0\.25/s],
    ["graph", /^imports src\/tax\.ts/],
    ["hooks", /^(?:\{.*\})?\n+$/],
    ["inventory", /source src\/tax\.ts.*skipped: sensitive \.env.*changed/s],
    ["memory", /seeded database.*\[\]/s],
    ["pack", /amount \* 0\.2/],
    ["report", /Build times.*true/s],
    ["retrieval", /^bug_fix\n\[ 'src\/cart\.ts' \]/],
    ["rules", /Round invoice totals.*'unmeasurable', 'ignored', 'followed'/s],
    ["shaping", /http\.js/],
    ["store", /^8 files/],
    ["syntax", /^class Cart 1 3\nmethod total 2 3/],
  ])("run the example in the released README of %s", (name, expected) => {
    expect(outputOf(`${name}.mjs`)).toMatch(expected);
  });
});
