import { isDeepStrictEqual } from "node:util";
import { setFlagsFromString } from "node:v8";
import { type AgentEvent, readEvents } from "@firstread/memory";
import { printable } from "@firstread/report";
import { checkRules, loadRules, type RuleOutcome, type WorkEvent } from "@firstread/rules";
import { saveReport, type TaskReport, workSince } from "@firstread/rules/internal/tasks";
import { repositoryCacheFolder } from "@firstread/store/internal";
import type { Handler } from "../context.js";

const MAX_SHOWN = 3;
const LONGEST_RULE = 90;

function toolEvents(events: AgentEvent[]): WorkEvent[] {
  return events.flatMap((event) =>
    event.type === "start" || event.type === "prompt" || event.type === "plan" || event.type === "stop"
      ? []
      : event,
  );
}

function shortReport({ counts }: TaskReport, outcomes: RuleOutcome[]): string {
  const ignored = outcomes
    .filter(({ outcome }) => outcome === "ignored")
    // Rule files repeat themselves, and one breach should not fill the report.
    .filter(
      ({ evidence }, at, all) => all.findIndex((other) => isDeepStrictEqual(other.evidence, evidence)) === at,
    )
    .slice(0, MAX_SHOWN)
    .map(({ text, evidence: [first] }) => {
      const [statement = ""] = text.split("\n");
      const rule = statement.length > LONGEST_RULE ? `${statement.slice(0, LONGEST_RULE)}...` : statement;
      return printable(`Ignored: ${rule} (${first?.path}:${first?.line} ${first?.note})`);
    });
  const summary = `Firstread rules: ${counts.followed} followed, ${counts.ignored} ignored, ${counts.unknown} unknown. See \`firstread evidence\`.`;
  return [summary, ...ignored].join("\n");
}

/** Checks the work since the prompt against the rules, stores the report, and tells the user in a few lines. */
export const reportOnRules: Handler = async ({
  event,
  env,
  isResident,
  root,
  dataFolder,
  stateFolder,
  report,
}) => {
  if (event.subagent !== undefined) return;
  const { client, conversation } = event;
  const { events } = readEvents(dataFolder, { worktree: root, conversation });
  const start = events.findLastIndex(({ type, subagent }) => type === "prompt" && subagent === undefined);
  const time = events[start]?.time;
  if (time === undefined) return;
  const cacheFolder = repositoryCacheFolder(root);
  const work = await workSince(root, { folder: stateFolder(), cacheFolder, notBefore: time });
  if (!work) return;

  const { rules } = await loadRules(root, { paths: work.changes.map(({ path }) => path), env, cacheFolder });
  // Optimising a grammar would hold up the process's exit for longer than the whole check takes.
  if (!isResident) setFlagsFromString("--liftoff-only");
  const outcomes = await checkRules(rules, {
    ...work,
    events: toolEvents(events.slice(start)),
    earlierEvents: toolEvents(events.slice(0, start)),
  });
  const isDefinite = outcomes.some(({ outcome }) => outcome === "followed" || outcome === "ignored");
  // A question and its answer are no task, and must not displace the last report.
  if (!isDefinite && work.changes.length === 0) return;
  const saved = saveReport(
    dataFolder,
    { time, worktree: root, client, conversation, changedFiles: work.changes.length },
    outcomes,
  );
  if (isDefinite) report(shortReport(saved, outcomes));
};
