import { expect, it } from "vitest";
import { treeOf } from "./index.js";

it("makes a sorted, classified and redacted tree of plain texts", () => {
  const tree = treeOf({ "b.test.ts": "", "a.py": '\uFEFFpassword = "zebraquartz77"\r\n' });
  expect(tree.files).toMatchObject([
    { path: "a.py", role: "source" },
    { path: "b.test.ts", role: "test" },
  ]);
  expect([0, 1, 2].map(tree.readText)).toEqual(['password = "[REDACTED]"\n', "", undefined]);
  expect(["b.test.ts", "c"].map(tree.fileId)).toEqual([1, undefined]);
});
