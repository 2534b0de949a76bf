// Feedback that a person states, where from-events.ts gathers it from the hooks' log.
import { randomUUID } from "node:crypto";
import type { CommandSummary, Plan } from "@firstread/contracts";
import { type Feedback, type FeedbackCheck, isCheck } from "./feedback.js";

/** As many as a hook shows an agent, so that both kinds of record can be summed. */
const SUGGESTED = { files: 5, tests: 3, commands: 2 };

/** What someone says of a task. */
export interface StatedUse {
  /** The task's plan, if the task is known. */
  plan: Plan | undefined;
  /** In place of the plan's files. */
  suggested: string[];
  read: string[];
  edited: string[];
  /** Command lines. */
  ran: string[];
  outcome: Feedback["outcome"];
}

/** `summarizeCommands` of `@firstread/agents`. */
type Summarize = (command: string) => CommandSummary[];

/** Of a command's words, only those that name something in the repository are kept. */
function checksOf(
  command: string,
  files: readonly { path: string }[],
  summarize: Summarize,
): FeedbackCheck[] {
  const words = command.split(/[\s"']+/).map((word) => word.replace(/^\.\/|::.*$|\/$/g, ""));
  const paths = words.filter((word) =>
    files.some(({ path }) => path === word || path.startsWith(`${word}/`)),
  );
  const steps = summarize(command);
  const checks = steps.filter(isCheck);
  // The user says that this is a check, even where its program is unknown to us.
  return (checks.length > 0 ? checks : steps.slice(-1)).map(
    ({ class: kind, program, subcommand, digest }) => ({
      class: kind,
      program,
      subcommand,
      digest,
      // In `npm test`, "test" is not the folder of that name.
      paths: paths.filter((path) => path !== subcommand),
    }),
  );
}

/** The record for a stated use. `files` are the repository's. */
export function feedbackFromUse(
  { plan, suggested, read, edited, ran, outcome }: StatedUse,
  files: readonly { path: string }[],
  summarize: Summarize,
): Feedback {
  const {
    taskId = randomUUID(),
    targetFiles = [],
    relatedTests = [],
    commands = [],
    confidence = 0.5,
  } = plan ?? {};
  return {
    id: taskId,
    suggested: {
      files: suggested.length > 0 ? suggested : targetFiles.slice(0, SUGGESTED.files).map(({ path }) => path),
      tests: relatedTests.slice(0, SUGGESTED.tests).map(({ path }) => path),
      checks: commands
        .slice(0, SUGGESTED.commands)
        .flatMap(({ command }) => checksOf(command, [], summarize)),
      confidence,
    },
    time: Date.now(),
    used: { read, edited, checks: ran.flatMap((command) => checksOf(command, files, summarize)) },
    outcome,
  };
}
