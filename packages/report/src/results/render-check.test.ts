import { expect, it } from "vitest";
import { findingLines, renderCheck } from "./render-check.js";
import { renderSarif } from "./sarif.js";

const FINDING = {
  kind: "reference",
  certainty: "likely",
  path: "a.py",
  line: 3,
  message: "Broken.",
  subject: "s",
};

function rendered(fields) {
  const findings = [{ ...FINDING, ...fields }];
  const result = { schemaVersion: 1, changedFiles: 1, findings, diagnostics: [] };
  const sarif = JSON.parse(renderSarif(result)).runs[0].results[0];
  return [renderCheck(result), findingLines(findings, 1)[0], sarif.message.text];
}

it.each([
  [[5], "line 5"],
  [[5, 9], "lines 5, 9"],
  [[4, 5, 6, 7, 8, 9, 10, 11, 12, 13], "lines 4, 5, 6, 7, 8, 9, 10, 11 and 2 more"],
])("names the other lines %j in every format", (otherLines, words) => {
  for (const text of rendered({ otherLines })) expect(text).toContain(words);
});

it("tells findings that say the same once, each with its lines", () => {
  expect(
    findingLines(
      [
        { ...FINDING, otherLines: [5] },
        { ...FINDING, path: "b.py" },
      ],
      1,
    ),
  ).toEqual(["- a.py:3 (also line 5), b.py:3: Broken."]);
});

it("names the file that should change only if the message does not", () => {
  const message = "Changes to this file changed app/views.py too.";
  for (const text of rendered({ message, expectedIn: "app/views.py" }))
    expect(text).not.toContain("Probably");
  for (const text of rendered({ message, expectedIn: "views.py" }))
    expect(text).toContain("Probably in views.py");
});
