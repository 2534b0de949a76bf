import { availableParallelism } from "node:os";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@firstread/testing";
import { expect, test, vi } from "vitest";
import { findChanged, HOLDS, stampOf, statPath } from "./stamps.js";
import { askForHelp } from "./sweep-helper.js";

test.skipIf(availableParallelism() < 2)("the helper vouches only for stamps that hold", async () => {
  const root = makeFolder({ "same.c": "1", "edited.c": "1", "a/gone.c": "1", "größe.c": "1", "b/c.c": "1" });
  const paths = ["same.c", "b", "edited.c", "a/gone.c", "absent.c", join(root, "b/c.c"), "größe.c"];
  const clock = vi.spyOn(Date, "now").mockReturnValue(0);
  const stamps = { paths, values: Float64Array.from(paths.flatMap((path) => stampOf(statPath(root, path)))) };
  clock.mockRestore();
  writeFiles(root, { "edited.c": "22", "a/gone.c": null });

  const marks = askForHelp(root, stamps);
  await expect.poll(() => marks[0], { timeout: 60_000 }).toBe(HOLDS);
  expect(paths.filter((_, at) => marks[at] === HOLDS)).toEqual(["same.c", "b", "größe.c"]);
  expect(findChanged(root, stamps, marks)).toEqual(new Set([2, 3]));
  expect(findChanged(root, stamps)).toEqual(new Set([2, 3]));
});
