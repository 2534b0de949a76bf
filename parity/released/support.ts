import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { commit, makeRepo } from "@firstread/testing";
import { afterAll, expect } from "vitest";

export const HERE = fileURLToPath(new URL(".", import.meta.url));
/** A built checkout of the release. With it the tests write `recorded/`, instead of comparing with it. */
export const RECORD_FROM = process.env.RECORD_FROM;
export const CHECKOUT = resolve(HERE, "../..", RECORD_FROM ?? ".");
export const CLI = join(CHECKOUT, "apps/cli/dist/firstread.js");
export const BENCH = join(CHECKOUT, "apps/bench/dist/firstread-bench.js");
export const SERVER = join(CHECKOUT, "apps/mcp/dist/firstread-mcp.js");

export const TASK = "computeTax fails on a negative tax rate";
export const TAX = `import { roundCents } from "./money.js";

export function computeTax(amount: number, rate: number): number {
  if (rate < 0) throw new RangeError("The tax rate is negative");
  return roundCents(amount * rate);
}
`;

/** The project that the recordings were made in. Stored hashes are of these bytes, so they cannot change. */
export function makeShop() {
  const repo = makeRepo({
    "package.json": '{ "name": "shop", "type": "module", "devDependencies": { "vitest": "4" } }\n',
    "AGENTS.md": "- Tax rates must never be negative.\n- Do not use `console.log` in source.\n",
    ".env": "PASSWORD=hunter2\n",
    "src/money.ts":
      "export function roundCents(value: number) {\n  return Math.round(value * 100) / 100;\n}\n",
    "src/tax.ts": TAX,
    "src/banner.ts": 'export const greeting = "Welcome";\n',
    "src/checkout.ts":
      'import { computeTax } from "./tax.js";\n\nexport function total(sum: number) {\n  return sum + computeTax(sum, 0.2);\n}\n',
    "src/tax.test.ts":
      'import { expect, it } from "vitest";\nimport { computeTax } from "./tax.js";\n\nit("applies the rate", () => {\n  expect(computeTax(10, 0.1)).toBe(1);\n});\n',
    "docs/rates.md": "# Rates\n",
  });
  for (const year of [2021, 2022, 2023]) {
    commit(repo, `Make computeTax follow the tax rates of ${year}`, {
      "src/tax.ts": year === 2023 ? TAX : `${TAX}// ${year}\n`,
      "docs/rates.md": `# Tax rates\n\nThe tax rates of ${year}.\n`,
    });
  }
  return repo;
}

/** Splits at spaces, except within double quotes. `TASK` stands for the usual task. */
export const wordsOf = (line) =>
  (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => (word === "TASK" ? TASK : word.replace(/^"|"$/g, "")));

/** Runs a built program. */
export function run(program, cwd, line, { input = "", env = {} } = {}) {
  return spawnSync(process.execPath, [program, ...wordsOf(line)], {
    cwd,
    input,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
}

/** The JSON result of a call that has to succeed. */
export function json(program, cwd, line, options) {
  const { status, stdout, stderr } = run(program, cwd, `${line} --format json`, options);
  expect(status, `${line}: ${stderr}`).toBe(0);
  return JSON.parse(stdout);
}

/** Their keys are the names of features, which are not promised. */
const UNPROMISED = /\.(?:scores|contributions|features)$/;

/** Every field of a JSON value, as in `.files[].path:string`. */
export function fieldsOf(value, path = "") {
  if (value === null) return [];
  if (Array.isArray(value)) {
    return [...new Set([`${path}:list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))])];
  }
  if (typeof value !== "object" || UNPROMISED.test(path)) return [`${path}:${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
}

/** The released fields that a value lacks. What a list holds is not promised, so it may have become empty. */
export function lostFields(released, value) {
  const fields = fieldsOf(value);
  const isEmptyList = (path) =>
    fields.includes(`${path}:list`) && !fields.some((field) => field.startsWith(`${path}[]`));
  const isInEmptyList = (field) =>
    [...field.matchAll(/\[\]/g)].some(({ index }) => isEmptyList(field.slice(0, index)));
  return released.filter((field) => !fields.includes(field) && !isInEmptyList(field));
}

/** Opens `recorded/NAME.json`. The function that it gives looks up what the release did. */
export function openRecording(name) {
  const file = join(HERE, "recorded", `${name}.json`);
  const entries = !RECORD_FROM && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  if (RECORD_FROM) afterAll(() => writeFileSync(file, `${JSON.stringify(entries, null, 1)}\n`));
  return (key, observe) => {
    if (RECORD_FROM) entries[key] ??= observe();
    expect(entries, "a recording").toHaveProperty([key]);
    return entries[key];
  };
}

/** Checks that a JSON value has every field that the release gave. */
export function expectReleasedFields(recorded, key, value) {
  const released = recorded(key, () => fieldsOf(value).join(" ")).split(/ (?=[.[:])/);
  expect(lostFields(released, value), `fields lost from ${key}`).toEqual([]);
}
