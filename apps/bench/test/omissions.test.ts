import { commit, git, makeFolder, makeRepo } from "@firstread/testing";
import { expect, it } from "vitest";
import { json } from "./support.js";

const tax = (name) => `def ${name}(net):\n    return net\n`;
const cart = (name) => `from tax import ${name}\n\n${name}(1)\n`;

it("counts the omissions that are found, those that are not, and commits that are missing", () => {
  const repo = makeRepo({
    "tax.py": tax("add_tax"),
    "cart.py": cart("add_tax"),
    "a.py": "a = 1\n",
    "b.py": "b = 1\n",
  });
  const first = git(repo, "rev-parse", "HEAD");
  const second = commit(repo, "Rename", { "tax.py": tax("with_tax"), "cart.py": cart("with_tax") });
  const last = commit(repo, "Raise", { "a.py": "a = 2\n", "b.py": "b = 2\n" });
  const rows = [
    ["rename", first, ["tax.py", "cart.py"]],
    ["raise", second, ["a.py", "b.py"]],
    ["lost", last, ["a.py", "b.py"]],
  ].map(([id, baseCommit, goldFiles]) =>
    JSON.stringify({ id, repo: "acme/shop", baseCommit, task: id, goldFiles }),
  );
  const folder = makeFolder({
    "suite.jsonl": rows.join("\n"),
    "map.json": JSON.stringify({ "acme/shop": repo }),
  });
  const { figures, problems } = json(
    folder,
    "omissions",
    "suite.jsonl",
    "--repo-map",
    "map.json",
    "--work",
    "work",
  );
  const half = { value: 0.5, count: 2 };
  expect(figures).toMatchObject({
    flagged: half,
    named: half,
    alarms: { value: 0 },
    namedByHistory: { value: 0 },
  });
  expect(problems).toMatchObject([{ id: "lost", code: "missing_commit" }]);
});
