import { join } from "node:path";
import { commit, git, makeFolder, makeRepo } from "@firstread/testing";
import { expect, it } from "vitest";
import { mineSuite } from "../mine/mine-suite.js";
import { shareBases } from "./share-bases.js";

it("moves a task to an older base only if its files are there, and drops lines that have moved", async () => {
  const repo = makeRepo({ "a.py": "a = 0\n", "b.py": "b = 0\n" });
  const steps = [
    ["Change the first file", { "a.py": "a = 1\n", "c.py": "c = 0\n" }],
    ["Change the second file", { "b.py": "b = 1\n" }],
    ["Change the first again", { "a.py": "a = 2\n" }],
    ["Change the new file", { "c.py": "c = 1\n" }],
  ];
  for (const [message, files] of steps) commit(repo, message, files);
  const folder = makeFolder();
  git(repo, "clone", "-q", "--bare", ".", join(folder, "acme__shop"));
  const tasks = (await mineSuite(repo, { name: "acme/shop" })).tasks.toReversed();
  const shared = await shareBases(tasks, { work: makeFolder(), clones: { folder } }, 8);
  expect(shared.map(({ baseCommit }) => baseCommit)).toEqual([0, 0, 0, 3].map((at) => tasks[at].baseCommit));
  expect(shared.map(({ goldLines }) => Object.keys(goldLines))).toEqual([["a.py"], ["b.py"], [], ["c.py"]]);
});
