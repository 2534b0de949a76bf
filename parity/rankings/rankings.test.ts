// A ranking change shows as a diff of a golden file, misses included. Accept one with `npm test -- parity/rankings -u`.
import { expect, it } from "vitest";
import { openRepo } from "../../packages/compiler/dist/index.js";
import { makeLibraryRepo, TASKS } from "./library-fixture.js";
import { makeTheatreRepo, THEATRE_TASKS } from "./theatre-fixture.js";

it.each([
  ["library", makeLibraryRepo, TASKS],
  ["theatre", makeTheatreRepo, THEATRE_TASKS],
])("ranks the %s's tasks as recorded", async (name, makeFixture, tasks) => {
  const repo = openRepo(makeFixture());
  const lines = [];
  const ranks = [];
  for (const [task, ...expected] of tasks) {
    const plan = await repo.plan(task);
    const places = expected.map((file) => plan.targetFiles.findIndex(({ path }) => path === file) + 1);
    ranks.push(Math.min(...places.filter(Boolean)));
    lines.push(
      `${task.split("\n")[0]} [${plan.taskType}; expected at ${places.map((at) => at || "none").join(", ")}]`,
    );
    for (const { path, confidence, symbols } of plan.targetFiles.slice(0, 4)) {
      lines.push(`  ${confidence.toFixed(2)} ${path} ${symbols[0]?.name ?? ""}`.trimEnd());
    }
    for (const list of ["relatedTests", "docs", "companions"]) {
      if (plan[list].length > 0) lines.push(`  ${list}: ${plan[list].map(({ path }) => path).join(", ")}`);
    }
    lines.push("");
  }
  await repo.close();
  const reciprocalRank = ranks.reduce((sum, rank) => sum + 1 / rank, 0) / ranks.length;
  lines.push(
    `Hit@1 ${ranks.filter((rank) => rank === 1).length}/${ranks.length}, MRR ${reciprocalRank.toFixed(3)}\n`,
  );
  await expect(lines.join("\n")).toMatchFileSnapshot(`${name}.golden.txt`);
});
