import { readFileSync } from "node:fs";
import { settingsSchema } from "@firstread/contracts/schemas";
import { makeFolder } from "@firstread/testing";
import { expect, test } from "vitest";
import { toJSONSchema } from "zod/mini";
import { readSettings, scanFiles } from "../index.js";

const read = (content: string | Uint8Array) => readSettings(makeFolder({ "firstread.json": content }));
const TEXT = '{\n  "exclude": ["é/", "a//b"]\n}\n';

test.each([
  ["plain", TEXT],
  ["a BOM and CRLF", `\ufeff${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["comments and trailing commas", '// note\n{ /* why */ "exclude": ["é/", "a//b",], }'],
  ["bare keys and single quotes", "{ exclude: ['é/', 'a//b'] }"],
  ["a schema link", '{ "$schema": "x.json", "exclude": ["é/", "a//b"] }'],
])("reads settings saved with %s", async (_, content) => {
  expect(await read(content)).toEqual({ exclude: ["é/", "a//b"] });
});

test("a missing or blank file means no settings", async () => {
  expect(await readSettings(makeFolder())).toEqual({});
  expect(await read("")).toEqual({});
  expect(await read("// later\n")).toEqual({});
});

test.each([
  ['{\n"include": []\n"exclude": []}', "at line 3"],
  ['{"exclud": []}', "unknown key exclud. Remove it, or use include, exclude"],
  ['{"a\\nb": 1}', 'unknown key ["a\\nb"]'],
  ['{"limits": {"files": 1}}', "unknown key limits.files. Remove it, or use maxFileBytes"],
  ['{"exclude": "dist"}', "for exclude. Give a list"],
  ['{"include": [""]}', "for include[0]. Fill it in"],
  ['{"roles": {"a/*": "tests"}}', 'for roles["a/*"]. Use one of: source, test'],
  ['{"commands": [{}]}', "for commands[0].command. Give text"],
  ['{"limits": {"maxFileBytes": 1e9}}', "only be lowered: use at most 2097152"],
  ['{"limits": {"maxFiles": 0}}', "Use at least 1"],
  ["null", "for the whole file. Give an object"],
  ["\0\x01\x02", "is not text"],
  [" ".repeat(1_100_000), "at most 1 MB"],
])("refuses bad settings in one line (%#)", async (content, expected) => {
  const error = await read(content).catch((caught) => caught);
  expect(error).toMatchObject({ name: "InputError", code: "bad_settings" });
  expect(error.message).toMatch(/^firstread\.json .*\.$/);
  expect(error.message).toContain(expected);
});

test("a scan refuses a folder in the settings file's place", async () => {
  await expect(scanFiles(makeFolder({ "firstread.json/a": "" }))).rejects.toThrow("not an ordinary file");
});

test("the published JSON Schema says what the validator does", () => {
  const text = readFileSync(new URL("../../firstread.schema.json", import.meta.url), "utf8");
  const published = JSON.parse(text, (key, value) => (key === "description" ? undefined : value));
  expect(published).toEqual(toJSONSchema(settingsSchema, { target: "draft-7" }));
});
