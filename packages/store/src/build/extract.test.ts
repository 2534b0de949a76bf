import { scanFiles } from "@firstread/inventory";
import { makeFolder } from "@firstread/testing";
import { afterEach, expect, it, vi } from "vitest";
import { createExtractor } from "./extract.js";

afterEach(() => vi.restoreAllMocks());

async function oneJob() {
  const root = makeFolder({ "steps.py": "def step(): pass\n".repeat(300) });
  const [file] = (await scanFiles(root)).files;
  return { root, file };
}

it("does not blame a file for time in which the machine did other work", async () => {
  const job = await oneJob();
  let now = performance.now();
  vi.spyOn(performance, "now").mockImplementation(() => {
    now += 3_600_000;
    return now;
  });
  const onDelay = vi.fn();
  const { document } = await createExtractor(onDelay)(job);
  expect(document.failure).toBeUndefined();
  expect(document.terms.lengths).toHaveLength(301);
  expect(onDelay).toHaveBeenCalled();
});

it("indexes a file that uses up its CPU time as plain text", async () => {
  const { document } = await createExtractor(undefined, 0)(await oneJob());
  expect(document.failure).toContain("ran out of time");
  expect(document.terms.lengths).toHaveLength(1);
});
