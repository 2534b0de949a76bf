import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { expect, test } from "vitest";
import { COMMANDS } from "../src/command-table.js";
import { BINARY, bench, PLACE } from "./support.js";

const ROW = { id: "1", repo: "a/b", baseCommit: "a".repeat(40), task: "t", goldFiles: ["a.py"] };
const FILES = {
  "s.jsonl": JSON.stringify(ROW),
  "empty.jsonl": "",
  "other.json": "{}",
  "new.json": '{"kind": "retrieval", "formatVersion": 2}',
};

test("every command is listed and has help", () => {
  const folder = makeFolder();
  const overview = bench(folder, "--help").stdout;
  for (const name of Object.keys(COMMANDS)) {
    expect(overview).toContain(`  ${name} `);
    expect(bench(folder, name, "--help").stdout).toContain(`Usage: firstread-bench ${name} `);
  }
});

test.each([
  ["nonsense", "no command"],
  ["retrieval", "Missing required argument 'SUITE'"],
  ["retrieval s.jsonl --sampel 3", "Did you mean --sample"],
  ["retrieval s.jsonl --sample --strict", "--sample needs a value"],
  ["retrieval s.jsonl --sample 1.5", "whole number"],
  ["retrieval s.jsonl --shard 3/2", "--shard takes I/N"],
  ["retrieval s.jsonl --style long", "issue, title"],
  ["retrieval s.jsonl --ablate nothing", "no signal"],
  ["retrieval s.jsonl --only c/d", "No task is from"],
  ["retrieval s.jsonl --command bm25=true", "Two systems"],
  ["retrieval s.jsonl --out r.pdf", ".json, .md or .html"],
  ["retrieval s.jsonl --weights other.json", "must map feature names"],
  ["retrieval s.jsonl --fold-weights .", "fold-0.json"],
  ["retrieval s.jsonl --work s.jsonl", "another --work"],
  ["retrieval empty.jsonl", "no usable row"],
  ["merge other.json", "not a whole retrieval report"],
  ["merge new.json", "newer release"],
  ["gate other.json", "--against"],
])("%s is refused in one line", (line, message) => {
  const args = line.split(" ");
  const { status, stdout, stderr } = bench(
    makeFolder(FILES),
    ...args,
    ...(args[0] === "retrieval" ? ["--offline"] : []),
  );
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^firstread-bench: [^\n]+\n$/);
  expect(stderr).toContain(message);
});

test("a copy without its parsers measures nothing", () => {
  const folder = makeFolder({ ...FILES, "package.json": '{"type": "module"}' });
  cpSync(dirname(BINARY), join(folder, "dist"), {
    recursive: true,
    filter: (path) => !path.endsWith("grammars"),
  });
  const args = ["dist/firstread-bench.js", "retrieval", "s.jsonl", ...PLACE];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("The parsers cannot be loaded")]);
});
