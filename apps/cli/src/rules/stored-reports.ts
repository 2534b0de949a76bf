import { dataFolderOf } from "@firstread/compiler/internal";
import { resolveRoot } from "@firstread/inventory";
import { counted, type Listing, renderListing } from "@firstread/report";
import { loadRules } from "@firstread/rules";
import { readReports } from "@firstread/rules/internal/tasks";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { countsPhrase, outcomeSections } from "./outcome-page.js";

/** The page for a working tree without reports. */
export const NO_REPORTS: Listing = {
  summary: [
    [
      "No task has been checked in this working tree. Run `firstread install`, then give an agent a task that changes files.",
    ],
  ],
  sections: [],
};

/** The reports of the call's working tree, of every client unless it names one. */
export function reportsOf(call: Call): ReturnType<typeof readReports> & { root: string } {
  const root = resolveRoot(call.value("repo"));
  const { reports, diagnostics } = readReports(dataFolderOf(root), root);
  return {
    root,
    reports: reports.filter(({ client }) => client === (call.value("client") ?? client)),
    diagnostics,
  };
}

/** Reports hold no rule text, so it is looked up in today's files; null for a rule that is no longer there. */
export async function withTexts<Entry extends { id: string; path: string }>(
  root: string,
  entries: readonly Entry[],
): Promise<(Entry & { text: string | null })[]> {
  const { rules } =
    entries.length > 0 ? await loadRules(root, { paths: entries.map(({ path }) => path) }) : { rules: [] };
  const texts = new Map(rules.map(({ id, text }) => [id, text]));
  return entries.map((entry) => ({ text: texts.get(entry.id) ?? null, ...entry }));
}

/** Prints the last task's report, in short or with all its evidence. */
export async function printLastReport(call: Call, inFull: boolean): Promise<number> {
  const { root, reports, diagnostics } = reportsOf(call);
  const last = reports.at(-1);
  const outcomes = await withTexts(root, last?.outcomes ?? []);
  const task = last
    ? { time: new Date(last.time).toISOString(), client: last.client, changedFiles: last.changedFiles }
    : null;
  const page: Listing = last
    ? {
        summary: [
          [
            `Last task: ${last.client}, ${task?.time.slice(0, 16).replace("T", " ")} UTC, ${counted(last.changedFiles, "file")} changed.`,
          ],
          [`Rules: ${countsPhrase(last.counts)}.`],
        ],
        sections: outcomeSections(outcomes, inFull),
      }
    : NO_REPORTS;
  await printResult(
    call,
    { schemaVersion: 1, task, counts: last?.counts ?? null, outcomes, diagnostics },
    (_, options) => renderListing(page, options),
  );
  return 0;
}
