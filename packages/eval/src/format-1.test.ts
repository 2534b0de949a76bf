// The files in test/format-1 are what the first release wrote. Never regenerate them: a new format gets a new folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { readAgentRun } from "./agents/report.js";
import {
  listExperiments,
  openExperiment,
  readAgentReport,
  readReport,
  summarizeExperiment,
} from "./internal.js";

const STORED = fileURLToPath(new URL("../test/format-1", import.meta.url));
const asWritten = (name) => JSON.parse(readFileSync(join(STORED, name), "utf8"));

it("opens an experiment whose worktrees are gone", async () => {
  const home = join(STORED, "experiments");
  const [id] = listExperiments(home);
  expect(await summarizeExperiment(openExperiment(home, id))).toMatchObject({
    promptChanged: false,
    lanes: {
      control: {
        cost: { amount: 4, currency: "$" },
        verification: "passed",
        changes: { files: 1, linesAdded: 1 },
      },
      firstread: { cost: { amount: 3, currency: "$" }, verification: "not_run", changes: { files: 0 } },
    },
    winner: "firstread",
  });
});

it("opens a kept agent run, and the report that holds it", () => {
  const { formatVersion: _, ...run } = asWritten("agent-run.json");
  expect(readAgentRun(join(STORED, "agent-run.json"))).toMatchObject(run);
  expect(readAgentReport(join(STORED, "agents.json"))).toMatchObject(asWritten("agents.json"));
});

it("opens a retrieval report, and finds the same figures in it", () => {
  expect(readReport(join(STORED, "retrieval.json"))).toMatchObject(asWritten("retrieval.json"));
});
