import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { parseRules } from "../index.js";
import { readReports, saveReport, summarizeReports } from "../tasks.js";

const DAY = 86_400_000;
const task = (time, more) => ({
  time,
  worktree: "/a",
  client: "claude",
  conversation: "c",
  changedFiles: 1,
  ...more,
});
const outcome = (id, outcome) => ({
  id,
  text: "private words",
  path: "AGENTS.md",
  line: 1,
  outcome,
  evidence: [],
});

it("stores no rule text, replaces a task's report, and keeps working trees apart", () => {
  const folder = makeFolder();
  saveReport(folder, task(5), [outcome("a", "ignored")]);
  saveReport(folder, task(5), [outcome("a", "followed"), outcome("b", "unmeasurable")]);
  saveReport(folder, task(6, { worktree: "/b" }), []);
  expect(readReports(folder, "/a").reports).toMatchObject([
    { schemaVersion: 1, counts: { followed: 1, ignored: 0, unmeasurable: 1 }, outcomes: [{ id: "a" }] },
  ]);
  expect(JSON.stringify(readReports(folder, "/a"))).not.toContain("private");
});

it("skips and names a damaged or newer report, and leaves it as it is", () => {
  const folder = makeFolder();
  writeFiles(folder, {
    "rule-reports/1-a.json": '{"schemaVersion":1}',
    "rule-reports/2-a.json": '{"schemaVersion":2}',
  });
  saveReport(folder, task(5), []);
  const { reports, diagnostics } = readReports(folder, "/a");
  expect(reports).toHaveLength(1);
  expect(diagnostics.map(({ code }) => code)).toEqual(["newer_format", "report_damaged"]);
  expect(readdirSync(join(folder, "rule-reports"))).toHaveLength(3);
  expect(readFileSync(join(folder, "rule-reports/2-a.json"), "utf8")).toBe('{"schemaVersion":2}');
});

it("sums by client, day and rule, and leaves unknown outcomes out of the share", () => {
  const folder = makeFolder();
  saveReport(folder, task(DAY), [outcome("a", "followed"), outcome("b", "ignored"), outcome("c", "unknown")]);
  saveReport(folder, task(3 * DAY, { client: "codex" }), [
    outcome("a", "followed"),
    outcome("b", "followed"),
  ]);
  expect(summarizeReports(readReports(folder, "/a").reports)).toMatchObject({
    total: { tasks: 2, compliance: 0.75 },
    clients: [{ client: "claude" }, { client: "codex" }],
    days: [{ compliance: 0.5 }, { compliance: 1 }],
    rules: [{ id: "b", ignored: 1, followed: 1 }, { id: "a" }],
  });
  expect(summarizeReports([]).total.compliance).toBeNull();
});

it("opens a version 1 report whole, and still knows its rules by their ids", async () => {
  const folder = fileURLToPath(new URL("../../test/format-1", import.meta.url));
  const [name] = readdirSync(join(folder, "rule-reports"));
  const stored = JSON.parse(readFileSync(join(folder, "rule-reports", name), "utf8"));
  const { reports, diagnostics } = readReports(folder, "/home/ada/shop");
  expect({ reports, diagnostics }).toEqual({ reports: [stored], diagnostics: [] });
  expect(summarizeReports(reports).total).toMatchObject({ tasks: 1, compliance: 0.5 });
  const { rules } = await parseRules("- Never use `eval`.\n- Use pnpm, not npm.\n- Never edit `vendor/`.\n");
  expect(reports[0].outcomes.map(({ id }) => id)).toEqual(rules.map(({ id }) => id));
});
