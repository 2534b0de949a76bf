import { expect, it, onTestFinished, vi } from "vitest";
import { refuseUnknownOptions, warnOfUnknownOptions } from "./options.js";

const KNOWN = { limit: true, cacheFolder: true };

it("warns once of each unknown option, and names the closest known one", () => {
  const emit = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => emit.mockRestore());
  for (const options of [undefined, null, { limit: 1 }, { limt: 1 }, { limt: 2, toString: 3 }])
    warnOfUnknownOptions("find", options, KNOWN);
  expect(emit.mock.calls).toEqual([
    ['find has no option "limt". Did you mean "limit"?', { code: "FIRSTREAD_UNKNOWN_OPTION" }],
    [
      'find has no option "toString". Its options are limit, cacheFolder.',
      { code: "FIRSTREAD_UNKNOWN_OPTION" },
    ],
  ]);
});

it("refuses an unknown option, and only that", () => {
  refuseUnknownOptions("find", { limit: 1 }, KNOWN);
  expect(() => refuseUnknownOptions("find", { cache_folder: "a" }, KNOWN)).toThrow(
    'Did you mean "cacheFolder"?',
  );
});
