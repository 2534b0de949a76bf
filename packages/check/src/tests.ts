import type { Finding } from "@firstread/contracts";
import { findTests } from "@firstread/graph";
import type { WorkEvent } from "@firstread/rules";
import { actionsOf } from "@firstread/rules/internal/tasks";
import type { Change } from "./change.js";

const MAX_TARGETS = 20;

/** Finds that the tests which cover a change have not run since its last edit, or failed then. */
export function testsNotRun({ code, edits }: Change, events: readonly WorkEvent[]): Finding[] {
  const { index } = code;
  const changed = edits.filter(
    ({ after, diff }) => /^(?:source|test)$/.test(after.role) && diff.addedCode.length > 0,
  );
  const actions = actionsOf(events);
  const lastEdit = actions.findLastIndex(
    (action) => action.type === "edit" && changed.some(({ path }) => path === action.path),
  );
  const since = actions.slice(lastEdit + 1).filter((action) => action.type === "command");
  const run = since.findLast((each) => each.class === "test");
  // A script of the project's own may well have run them.
  if (
    lastEdit < 0 ||
    (run ? !run.exitCode : since.some((each) => each.class === "run" || each.program === "other"))
  )
    return [];
  const targets = changed.slice(0, MAX_TARGETS).flatMap(({ path }) => index.fileId(path) ?? []);
  const test = findTests(index, index.graph, index.history, targets, 5).find(({ relation }) =>
    /^(?:self|named|imports)$/.test(relation),
  );
  const [path, target] = [test?.file, test?.target].map((id) => index.files[id ?? -1]?.path);
  if (!path) return [];
  const message = run
    ? "The last test run after the change failed. Mend the failure, or say why it stays."
    : `${path === target ? "This test changed" : `These tests cover ${target}`}, and no test has run since the last edit. Run them.`;
  return [{ kind: "test", certainty: "likely", path, line: 1, message, subject: run ? "failed" : "not run" }];
}
