import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, it } from "vitest";
import { BENCH, expectReleasedFields, json, makeShop, openRecording, run } from "./support.js";

const recorded = openRecording("bench");
const folder = makeFolder({ "map.json": "{}" });
cpSync(makeShop(), join(folder, "repos/acme__shop"), { recursive: true });
const PLACE = "--repos repos --repo-map map.json --offline --work work";
const PICK = "--only acme/shop --sample 1 --seed 1";

// In order: a call may read what an earlier one wrote.
it.each([
  [
    "mine repos/acme__shop --limit 2 --roles source,test,docs,config --max-files 5 --rev HEAD --name acme/shop",
    "suite.jsonl",
  ],
  [
    `retrieval suite.jsonl ${PLACE} ${PICK} --shard 1/1 --style issue,title --baselines bm25,bm25-no-tests,minisearch --timeout 60 --strict`,
    "report.json",
  ],
  ["merge report.json --format json", "merged.json"],
  ["gate report.json --against merged.json --tolerance 1", "gate.json"],
  [`pack suite.jsonl ${PLACE} ${PICK} --budget brief --pack-format markdown`, "pack.json"],
  [`feedback suite.jsonl ${PLACE} ${PICK} --style issue --format json`, "feedback.json"],
])("firstread-bench %s gives its released fields", (line, out) => {
  const { status, stderr } = run(BENCH, folder, `${line} --out ${out}`);
  expect(status, stderr).toBe(0);
  const text = readFileSync(join(folder, out), "utf8");
  expectReleasedFields(
    recorded,
    line.split(" ")[0],
    JSON.parse(out.endsWith("l") ? text.split("\n")[0] : text),
  );
});

// These need a model, an agent or minutes. A complaint about the absent input shows that the call was understood.
it.each([
  `retrieval absent.jsonl WEIGHTS --baselines none --command a=b --ablate all --format markdown`,
  `train absent.jsonl ${PLACE} --out weights`,
  `pack absent.jsonl WEIGHTS --pack-format json --format html`,
  `feedback absent.jsonl WEIGHTS`,
  `replay absent.jsonl --recordings absent --policy append,strict,project --budget 9000 --outside-edits 1 --outside-rate 0.5 --cache-read 0.1 --cache-write 1.25 --limit 1 ${PLACE} --format json --out o.json`,
  `rules absent --set held_out,guides,tuning ${PLACE} --format json --out o.json`,
  `semantic absent.jsonl ${PLACE} ${PICK} --model absent WEIGHTS --format json --out o.json`,
  `speed absent.jsonl --case server,plan,prompt,tool --subject acme/shop --commit HEAD --scale 1 --runs 1 --slow-runs 1 --queries 1 --sample 1 --seed 1 --firstread absent.js --repoctx absent ${PLACE} --format json --out o.json`,
  `agents absent.jsonl --command a=b --lanes native,plan,mcp,hooks --repeats 1 --home absent --firstread absent.js --repo absent --task a --shard 1/1 --timeout 5 --no-verify --fresh ${PLACE} --format json --out o.json`,
  "agent-suite absent --test a --setup b --limit 1 --candidates 1 --timeout 5 --max-files 5 --rev HEAD --name acme/shop --out o.jsonl",
  `first-read absent.jsonl absent.jsonl --recordings absent WEIGHTS ${PLACE} --format json --out o.json`,
])("firstread-bench %s is understood", (line) => {
  const calls = ["--weights absent.json", "--fold-weights absent"].map((each) =>
    line.replace("WEIGHTS", each),
  );
  for (const call of new Set(calls)) {
    const { status, stderr } = run(BENCH, folder, call);
    expect(status, stderr).toBe(2);
    expect(stderr).toContain("absent");
  }
});

it.each([
  ["replay --help", ["--speed"]],
  ["help rules", ["--model"]],
  ["agents -h", ["--agent"]],
  ["speed --help", ["repoctx", "plan-edit", "prompt-edit", "worktree", "switch"]],
  ["--help", ["experiment"]],
  ["--version", ["."]],
])("firstread-bench %s names what no call above could use", (line, words) => {
  const { status, stdout } = run(BENCH, folder, line);
  expect(status).toBe(0);
  for (const word of words) expect(stdout).toContain(word);
});

it("runs an experiment", () => {
  const started = json(BENCH, folder, "experiment TASK --repo repos/acme__shop --rev HEAD --client codex");
  expectReleasedFields(recorded, "experiment", started);
  const id = `--session-id ${started.sessionId}`;
  const succeed = (line) => {
    const { status, stdout, stderr } = run(BENCH, folder, `experiment ${line}`);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  succeed(
    `lane record ${id} --lane control --before 1 --after 5 --completion completed --verification passed`,
  );
  succeed(
    `lane record ${id} --lane firstread --before 9 --after 6 --balance --completion completed --verification not_run`,
  );
  expectReleasedFields(recorded, "experiment summarize", json(BENCH, folder, `experiment summarize ${id}`));
  succeed(`summarize ${id} --out summary.html`);
  expect(succeed("list")).toContain(started.sessionId);
  writeFiles(started.worktrees.control, { "unsaved.txt": "" });
  succeed(`clean ${id} --force`);
});
