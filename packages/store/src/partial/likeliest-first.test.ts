import { scanFiles } from "@firstread/inventory";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { likeliestFirst } from "./likeliest-first.js";

async function order(question: string) {
  const root = makeFolder({
    "a.py": "total = 1\n",
    "b.py": "total = 2\nrounding = 1\n",
    "c.py": "total = APPLY_DISCOUNT(1)\nrounding = 2\n",
    "d.py": "other = 1\n",
    "invoice.py": "total = 3\n",
  });
  const { files } = await scanFiles(root);
  const ordered = await likeliestFirst(root, files, question, Infinity, new AbortController().signal);
  return ordered.map(({ path }) => path);
}

it("puts a word in the path first, then rare words before common ones", async () => {
  const question = "Invoice total has the wrong rounding\n\nThe other call is apply_discount(*x).";
  expect(await order(question)).toEqual(["invoice.py", "c.py", "b.py", "a.py", "d.py"]);
});

it("keeps every file when the question has no telling word", async () => {
  expect(await order("请求失败 (.*")).toEqual(["a.py", "b.py", "c.py", "d.py", "invoice.py"]);
});
