import { fileURLToPath } from "node:url";
import { scanFiles } from "@firstread/inventory";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { modules } from "../../test/support.js";
import { documentKey } from "../segment/segment.js";
import { extractAll } from "./extraction-pool.js";

const FAULTY = fileURLToPath(new URL("../../test/faulty-worker.mjs", import.meta.url));

/** The paths that got no parse. Every file must get a document with words. */
async function unparsed(extraFiles, worker, others = 15) {
  const root = makeFolder({ ...modules(others), ...extraFiles });
  const { files } = await scanFiles(root);
  const documents = new Map();
  const options = { signal: new AbortController().signal, inProcess: false, worker };
  await extractAll(
    files.map((file) => ({ root, file })),
    ({ document }) => documents.set(document.key, document),
    options,
  );
  for (const file of files) expect(documents.get(documentKey(file)).terms.counts.length).toBeGreaterThan(0);
  return files.filter((file) => documents.get(documentKey(file)).failure).map(({ path }) => path);
}

describe("the workers", () => {
  it("lose only the parse of a file that crashes one", async () => {
    expect(await unparsed({ "crash.py": "refund = 1\n" }, { entry: FAULTY, hangMs: 60_000 })).toEqual([
      "crash.py",
    ]);
  });

  it("take a large file even when it is the only one", async () => {
    const files = { "crash.py": `refund = "${"long ".repeat(60_000)}"\n` };
    expect(await unparsed(files, { entry: FAULTY, hangMs: 60_000 }, 0)).toEqual(["crash.py"]);
  });

  it("lose nothing when one is killed through no fault of a file", async () => {
    expect(await unparsed({ "unlucky.py": "refund = 1\n" }, { entry: FAULTY, hangMs: 60_000 })).toEqual([]);
  });

  it("lose only the parse of a file that hangs one", async () => {
    expect(await unparsed({ "hang.py": "refund = 1\n" }, { entry: FAULTY, hangMs: 5000 })).toEqual([
      "hang.py",
    ]);
  });

  it("are done without when they cannot start", async () => {
    expect(await unparsed({}, { entry: `${FAULTY}.missing`, hangMs: 60_000 })).toEqual([]);
  });
});
