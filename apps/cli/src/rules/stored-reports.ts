import { openWorkspace } from "@firstread/hooks";
import { renderListing } from "@firstread/report";
import { lastTaskListing } from "@firstread/report/internal";
import { loadRules } from "@firstread/rules";
import { readReports } from "@firstread/rules/internal/tasks";
import type { Call } from "../command.js";
import { printResult } from "../output.js";

/** The reports of the call's working tree, of every client unless it names one. */
export function reportsOf(call: Call): ReturnType<typeof readReports> & { root: string } {
  const { root, dataFolder } = openWorkspace(call.value("repo"));
  const { reports, diagnostics } = readReports(dataFolder, root);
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
  await printResult(
    call,
    { schemaVersion: 1, task, counts: last?.counts ?? null, outcomes, diagnostics },
    (_, options) => renderListing(lastTaskListing(last && { ...last, outcomes }, inFull), options),
  );
  return 0;
}
