import { scanFiles } from "@firstread/inventory";
import { makeFolder } from "@firstread/testing";
import { expect, it } from "vitest";
import { modules } from "../../test/support.js";
import { documentKey } from "../segment/segment.js";
import { Skimmer } from "./skimmer.js";

it("reads each question's likeliest file first on a large tree, and no file twice", async () => {
  const root = makeFolder({ ...modules(1200), "src/m.py": "refund = 1\n", "src/n.py": "discount = 1\n" });
  const { files } = await scanFiles(root);
  const skimmer = new Skimmer(root);
  const request = { files, sourceUntil: 0, restUntil: 0, signal: new AbortController().signal };
  const answers = await Promise.all(
    ["Fix the refund", "Fix the discount", undefined].map((question) =>
      skimmer.skim({ ...request, question }),
    ),
  );
  const pathOf = ({ key }) => files.find((file) => documentKey(file) === key).path;
  expect(answers.map(({ documents }) => [pathOf(documents[0]), documents.length])).toEqual([
    ["src/m.py", 1202],
    ["src/n.py", 1202],
    ["src/n.py", 1202],
  ]);
});

it("still reads the likeliest file first when a cancelled question is asked again", async () => {
  const root = makeFolder({ ...modules(1200), "src/m.py": "refund = 1\n" });
  const { files } = await scanFiles(root);
  const skimmer = new Skimmer(root);
  const request = { files, question: "Fix the refund", sourceUntil: 0, restUntil: 0 };
  await skimmer.skim({ ...request, signal: AbortSignal.abort() });
  const { documents } = await skimmer.skim({ ...request, signal: new AbortController().signal });
  expect(documents[0].key).toBe(documentKey(files.find(({ path }) => path === "src/m.py")));
});
