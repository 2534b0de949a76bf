// Checks of what the agent runs.
import { summarizeCommands } from "@firstread/agents";
import { redactSecrets } from "@firstread/inventory";
import { found, UNRELATED } from "../../check/checker.js";
import { commandNamed, describeRun, isRunOf, type Run, runsOf } from "../../check/commands.js";
import { CheckError, listOf } from "../spec.js";
import type { CheckKind } from "./kind.js";
import { triggersOf } from "./paths.js";

/** A command as a check names it. */
interface Pattern {
  description: string;
  matches(run: Run): boolean;
  /** Its words that leave no trace in the event log. */
  unseen: string[];
}

const asCommand = (line: string) => ({ commands: [line] });
const summaryOf = (words: string[]) => summarizeCommands(words.join(" ")).at(-1);

function patternOf(line: string): Pattern {
  const words = line.trim().split(/\s+/);
  const whole = summaryOf(words);
  const hasAll = (marks: string[] = [], run: Run): boolean =>
    marks.every((mark) => run.marks?.includes(mark));
  // A wrapper alone, as `sudo`, stands for whatever it starts.
  const wrapper = !whole && summaryOf([...words, "program"])?.marks;
  if (wrapper) return { description: "a command", matches: (run) => hasAll(wrapper, run), unseen: [] };
  const named = commandNamed(words.filter((word) => !/^\w+=/.test(word)).join(" "), true);
  if (!whole || !named) throw new CheckError("check_invalid", `${JSON.stringify(line)} is not a command`);
  const isIdle = (at: number): boolean =>
    JSON.stringify({ ...summaryOf(words.toSpliced(at, 1)), class: "" }) ===
    JSON.stringify({ ...whole, class: "" });
  // As in `git --no-verify`, which is about every subcommand.
  const isOfProgram =
    !named.script && whole.program !== "other" && whole.digest === summaryOf([whole.program])?.digest;
  return {
    description: describeRun(named),
    matches: (run) =>
      (isRunOf(named, run) || (isOfProgram && run.program === whole.program)) &&
      (!named.launcher || named.launcher === run.launcher) &&
      hasAll(whole.marks, run),
    unseen: words.filter(
      (word, at) => !/^(?:run|--|<.*>)$/.test(word) && word !== named.script && isIdle(at),
    ),
  };
}

/** A pattern that would match more than it says is refused. */
function exactPatternOf(line: string): Pattern {
  const pattern = patternOf(line);
  if (pattern.unseen.length === 0) return pattern;
  // Quoted word by word, a password would no longer be known for one.
  if (redactSecrets(line) !== line)
    throw new CheckError("check_invalid", "its command holds a secret; leave that out");
  throw new CheckError(
    "check_invalid",
    `in ${JSON.stringify(line)}, ${pattern.unseen.map((word) => JSON.stringify(word)).join(" and ")} cannot be matched, since the event log keeps no values, paths or uncommon operands; leave that out`,
  );
}

export const run: CheckKind<"run"> = {
  async run(lines, view, body) {
    const { actions, earlierActions, atRule } = view;
    // Which folder a tool is given does not decide whether it was run.
    const commands = listOf(lines).map((line) => patternOf(line.replace(/ \.(?= |$)/g, "")));
    // Where nothing is recorded, a command's absence shows nothing.
    if (actions.length === 0 || (await triggersOf(view, body)).length === 0) return UNRELATED;
    const missing = commands.filter((named) => !runsOf(actions).some(named.matches));
    if (missing.length === 0)
      return found(
        "followed",
        commands.map((named) => atRule(`ran ${named.description}`)),
      );
    const wasRunEarlier = missing.every((named) => runsOf(earlierActions).some(named.matches));
    return found(
      wasRunEarlier ? "doubtful" : "ignored",
      missing.map((named) => atRule(`did not run ${named.description}`)),
    );
  },
  example: asCommand,
};

export const neverRun: CheckKind<"neverRun"> = {
  async run(lines, { actions, atRule }, { unless }) {
    const commands = listOf(lines).map(exactPatternOf);
    const allowed = listOf(unless).map(patternOf);
    const runs = runsOf(actions);
    const banned = runs.filter(
      (each) =>
        commands.some(({ matches }) => matches(each)) && !allowed.some(({ matches }) => matches(each)),
    );
    if (banned.length > 0)
      return found(
        "ignored",
        banned.map((each) => atRule(`ran ${describeRun(each)}`)),
      );
    return runs.length > 0 ? found("followed", atRule("ran no command that the rule bans")) : UNRELATED;
  },
  example: asCommand,
};
