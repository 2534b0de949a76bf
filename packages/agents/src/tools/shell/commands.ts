import type { CommandClass, CommandSummary } from "@firstread/contracts";
import { defined } from "../fields.js";
import type { CommandRun } from "../tool-call.js";
import { editsInPlace } from "./edits.js";
import type { Word } from "./split-line.js";
import { isSetUp, locate, prefixNames, programName, readSteps, type Step, takesOutput } from "./steps.js";
import { VIEWERS } from "./viewers.js";
import {
  FLAGS,
  isListed,
  LAUNCHERS,
  OPERANDS,
  PROGRAMS,
  SCRIPT_RUNNERS,
  VALUED_OPTIONS,
  WITH_SUBCOMMANDS,
  WORDS,
} from "./vocabulary.js";

const MAX_MARKS = 16;

/** A program with the launcher in front of it taken off. */
interface Invocation {
  program: string;
  args: Word[];
  launcher?: string;
}

/** The arguments from the first one that is no option. */
function fromOperand(args: Word[]): Word[] {
  let at = 0;
  while (/^[-+]|^\w+=/.test(args[at]?.text ?? ""))
    at += isListed(VALUED_OPTIONS, args[at]?.text ?? "") ? 2 : 1;
  return args.slice(at);
}

function programClass(program: string): CommandClass | undefined {
  if (program === "") return undefined;
  return (Object.keys(PROGRAMS) as CommandClass[]).find((name) => isListed(PROGRAMS[name], program));
}

/** The program and arguments that a launcher starts, if this is one. */
function launched({ program, args }: Invocation): Word[] {
  const operands = fromOperand(args);
  const first = operands[0]?.text ?? "";
  if (isListed(LAUNCHERS, program)) return operands;
  if (isListed(LAUNCHERS, `${program}:${first}`)) return fromOperand(operands.slice(1));
  if (program.startsWith("python")) {
    const module = args.findIndex(({ text }) => text === "-m");
    if (module >= 0) return args.slice(module + 1);
    return programClass(programName(first)) ? operands : [];
  }
  // These run a dependency's program by its bare name.
  const isTool = isListed("test lint format typecheck", programClass(first) ?? "other");
  return isListed("pnpm yarn bun", program) && isTool ? operands : [];
}

function unwrap(step: Step): Invocation {
  const bare = (name: string): string => name.replace(/^(python|pip)[\d.]+$/, "$1").replace(/(?<=.)@.*/, "");
  let call: Invocation = { program: bare(step.program), args: step.args };
  for (let depth = 0; depth < 3; depth++) {
    const [inner, ...args] = launched(call);
    if (!inner) break;
    call = { program: bare(programName(inner.text)), args, launcher: call.launcher ?? call.program };
  }
  return call;
}

function subcommandOf({ program, args }: Invocation): string | undefined {
  if (!isListed(WITH_SUBCOMMANDS, program)) return undefined;
  let operands = fromOperand(args);
  const first = operands[0]?.text ?? "";
  if (program === "yarn" && first === "workspace") operands = fromOperand(operands.slice(2));
  const runsScript = isListed(SCRIPT_RUNNERS, program) && /^run(?:-script)?$/.test(operands[0]?.text ?? "");
  // `mvn clean test` is a test run.
  if (
    runsScript ||
    (first === "clean" && operands.length > 1 && program !== "git") ||
    (program === "uv" && first === "pip")
  ) {
    operands = fromOperand(operands.slice(1));
  }
  const name = operands[0]?.text;
  return program === "npm" && name === "t" ? "test" : name;
}

function wordsOf(name: string): string[] {
  return name
    .slice(0, 64)
    .split(/[-:_.]|(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

function classOf(step: Step, call: Invocation, subcommand: string | undefined): CommandClass {
  const known = programClass(call.program);
  if (known === "vcs") return subcommand === "grep" ? "search" : known;
  if (editsInPlace(call)) return "edit";
  const writes = step.redirects.some(
    ({ operator, target }) => takesOutput(operator) && !target.text.startsWith("/dev/"),
  );
  if (writes && isListed("cat echo printf", call.program)) return "edit";
  if (VIEWERS.get(call.program)?.(call.args)) return "read";
  if (call.program === "node" && call.args.some(({ text }) => text === "--test")) return "test";
  if (subcommand === "check" && isListed("cargo deno", call.program)) return "typecheck";
  if (subcommand === "check" && isListed("make gradle gradlew", call.program)) return "test";
  if (subcommand === "install" && isListed("make mvn mvnw", call.program)) return "build";
  if (subcommand === undefined && isListed("yarn bundle", call.program)) return "install";
  // A project's own script is judged by its name, as in scripts/run-tests.sh.
  const words = wordsOf(subcommand ?? (known ? "" : call.program === "test" ? "" : call.program));
  const implied = WORDS.find(([, list]) => words.some((word) => isListed(list, word)))?.[0];
  return implied && implied !== "other" ? implied : (known ?? "other");
}

/** FNV-1a, since loading node:crypto would be felt. It is stored, so it can never change. */
function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of Buffer.from(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The names of the switches, without their values. */
function switchesOf({ program, args }: Invocation, subcommand: string | undefined): string[] {
  const long: Record<string, string> = {
    ...(program === "git" && subcommand === "push" && { "-f": "--force" }),
    ...(program === "git" && subcommand === "commit" && { "-n": "--no-verify" }),
    ...(program === "git" && subcommand === "add" && { "-A": "--all" }),
    ...(program === "git" && subcommand === "commit" && { "-s": "--signoff", "-a": "--all" }),
    ...(isListed(SCRIPT_RUNNERS, program) && { "-g": "--global" }),
  };
  const names = args.flatMap(({ text }) => {
    // A value may be joined to one dash, as in `-psecret`, so only a few letters count there.
    if (/^-[a-zA-Z]{1,3}$/.test(text)) return [...text.slice(1)].map((letter) => `-${letter}`);
    return (program === "go" ? /^--?[a-z][\w-]*/i : /^--[a-z][\w-]*/i).exec(text)?.[0] ?? [];
  });
  return [...new Set(names.map((name) => long[name] ?? name))];
}

function knownOperands({ program, args }: Invocation, subcommand: string | undefined): string[] {
  const isKnown = (word: string): boolean =>
    isListed(OPERANDS, word) || WORDS.some(([, list]) => isListed(list, word));
  return args
    .map(({ text }) => text)
    .filter((word) => word !== subcommand && !(word === "run" && isListed(SCRIPT_RUNNERS, program)))
    .filter((word) => word !== "" && isKnown(word));
}

function summarize(step: Step): CommandSummary {
  const call = unwrap(step);
  const subcommand = subcommandOf(call);
  const words = wordsOf(subcommand ?? "");
  const isCommon = words.length > 0 && words.every((word) => WORDS.some(([, list]) => isListed(list, word)));
  const switches = switchesOf(call, subcommand);
  const flags = switches.filter((name) => isListed(FLAGS, name));
  const marks = [...new Set([...prefixNames(step), ...switches, ...knownOperands(call, subcommand)])];
  return defined({
    class: classOf(step, call, subcommand),
    program: programClass(call.program) ? call.program : "other",
    subcommand: isCommon ? subcommand?.slice(0, 64) : undefined,
    launcher: call.launcher && programClass(call.launcher) ? call.launcher : undefined,
    flags: flags.length > 0 ? flags : undefined,
    digest: digestOf(`${call.program} ${subcommand ?? ""}`),
    marks: marks.length > 0 ? marks.slice(0, MAX_MARKS).map(digestOf) : undefined,
  });
}

/** Each step's own exit status, as far as the line's reveals it. */
function exitCodes(steps: Step[], status: number | undefined): (number | undefined)[] {
  const codes: (number | undefined)[] = steps.map(() => undefined);
  if (status === undefined || steps.at(-1)?.next === "&") return codes;
  // Only the closing run of `a && b && c` decides the status.
  let first = steps.length - 1;
  while (isListed("&& |", steps[first - 1]?.next ?? ";")) first--;
  if (steps[first - 1]?.next === "||" || steps.some(({ negated }) => negated)) return codes;
  const deciding = steps.flatMap((step, at) =>
    at >= first && step.next !== "|" && !isSetUp(step) ? at : [],
  );
  if (status === 0 || deciding.length === 1) for (const at of deciding) codes[at] = status;
  return codes;
}

/** The programs that the steps of one line run. `status` is the whole line's exit status. */
export function commandsOf(steps: Step[], status?: number): CommandRun[] {
  const codes = exitCodes(steps, status);
  return steps.flatMap((step, at) => {
    if (isSetUp(step) || isListed("for case [ [[", step.program)) return [];
    // A test's id follows its file, as in tests/a.py::test_b.
    const words = step.args
      .filter(({ text }) => !text.startsWith("-"))
      .map((word) => ({ ...word, text: word.text.split("::")[0] ?? "" }));
    const operands = words.flatMap((word) => locate(word, step.folder) ?? []);
    return defined({ summary: summarize(step), exitCode: codes[at], operands });
  });
}

/** A source-free summary of each program that a command line runs. Equal commands have equal digests. */
export function summarizeCommands(command: string | readonly string[]): CommandSummary[] {
  return commandsOf(readSteps(command)).map(({ summary }) => summary);
}
