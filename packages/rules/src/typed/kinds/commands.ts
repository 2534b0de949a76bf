// Checks of what the agent runs.
import { found, UNRELATED } from "../../check/checker.js";
import {
  commandNamed,
  describeRun,
  isRunOf,
  type NamedCommand,
  type Run,
  runsOf,
} from "../../check/commands.js";
import { CheckError, listOf, type Several } from "../spec.js";
import type { CheckKind } from "./kind.js";
import { triggersOf } from "./paths.js";

const asCommand = (line: string) => ({ commands: [line] });

function commandsIn(lines: Several<string>): NamedCommand[] {
  return listOf(lines).map((line) => {
    const named = commandNamed(line, true);
    if (named) return named;
    throw new CheckError("check_invalid", `${JSON.stringify(line)} is not a command`);
  });
}

const isOf = (named: NamedCommand, run: Run): boolean =>
  isRunOf(named, run) && (!named.launcher || named.launcher === run.launcher);

export const run: CheckKind<"run"> = {
  async run(lines, view, body) {
    const { actions, earlierActions, atRule } = view;
    const commands = commandsIn(lines);
    // Where nothing is recorded, a command's absence shows nothing.
    if (actions.length === 0 || (await triggersOf(view, body)).length === 0) return UNRELATED;
    const missing = commands.filter((named) => !runsOf(actions).some((each) => isOf(named, each)));
    if (missing.length === 0)
      return found(
        "followed",
        commands.map((named) => atRule(`ran ${describeRun(named)}`)),
      );
    const wasRunEarlier = missing.every((named) => runsOf(earlierActions).some((each) => isOf(named, each)));
    return found(
      wasRunEarlier ? "doubtful" : "ignored",
      missing.map((named) => atRule(`did not run ${describeRun(named)}`)),
    );
  },
  example: asCommand,
};

export const neverRun: CheckKind<"neverRun"> = {
  async run(lines, { actions, atRule }) {
    const commands = commandsIn(lines);
    const vague = listOf(lines).find((_, at) => commands[at]?.hasHiddenArguments);
    if (vague)
      throw new CheckError(
        "check_invalid",
        `the event log keeps only a command's program, subcommand and well-known switches, so ${JSON.stringify(vague)} cannot be told from others; leave out its arguments`,
      );
    const runs = runsOf(actions);
    const banned = runs.filter((each) => commands.some((named) => isOf(named, each)));
    if (banned.length > 0)
      return found(
        "ignored",
        banned.map((each) => atRule(`ran ${describeRun(each)}`)),
      );
    return runs.length > 0 ? found("followed", atRule("ran no command that the rule bans")) : UNRELATED;
  },
  example: asCommand,
};
