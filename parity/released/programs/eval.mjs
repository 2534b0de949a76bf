import { measureTask, parseSuite, pooled } from "@firstread/eval";

const row = {
  id: "shop-1",
  repo: "acme/shop",
  baseCommit: "0".repeat(40),
  task: "The cart's total is not rounded",
  goldFiles: ["cart.py"],
};
const { tasks } = parseSuite(JSON.stringify(row), "demo");

// An empty index will do for a system that does not read it. @firstread/store builds real ones.
const index = { files: [], skipped: [], fileId: () => undefined };
const systems = [{ name: "mine", kind: "baseline", answer: () => ({ files: ["mail.py", "cart.py"] }) }];

const result = await measureTask(tasks[0], index, { suite: "demo", style: "issue", systems });
console.log(pooled([result], "mine", "mrr").value); // 0.5
