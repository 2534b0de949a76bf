import { parseArgs } from "node:util";
import { InputError } from "@firstread/contracts";
import { type Call, type Command, type Option, takesValue } from "./command.js";
import { COMMANDS, GLOBAL_OPTIONS } from "./command-table.js";

/** What the arguments ask for. */
type Request =
  | { kind: "run"; command: Command; call: Call }
  /** `topic` is a command's name, the first word of several, or empty for the overview. */
  | { kind: "help"; topic: string }
  | { kind: "version" };

/** A mistyped name. The caller adds a suggestion, so that a correct call never loads that code. */
export class UnknownName extends Error {
  constructor(
    readonly typed: string,
    readonly known: string[],
    readonly describe: (suggestion: string | undefined) => string,
  ) {
    super(describe(undefined));
  }
}

/** A task such as "--force is ignored" or "- fix it" begins with a dash, yet is no option. */
const PROSE_WITH_DASH = /^-[^\s=]*\s/;

function tokenize(args: string[], options: Record<string, Option>) {
  const { tokens } = parseArgs({
    args: args.map((arg) => (PROSE_WITH_DASH.test(arg) ? ` ${arg}` : arg)),
    options: Object.fromEntries(
      Object.entries(options).map(([name, option]) => [
        name,
        { type: takesValue(option) ? "string" : "boolean", ...(option.short && { short: option.short }) },
      ]),
    ),
    strict: false,
    tokens: true,
  });
  return {
    operands: tokens.flatMap((token) => (token.kind === "positional" ? token.index : [])),
    options: tokens.filter((token) => token.kind === "option"),
  };
}

function usageError(command: Command, problem: string): InputError {
  return new InputError("bad_usage", `${problem} See \`firstread ${command.name} --help\`.`);
}

function checkChoice(flag: string, value: string, choices: readonly string[]): string {
  const choice = value.toLowerCase().replaceAll("-", "_");
  const match = choices.find((known) => known.replaceAll("-", "_") === choice);
  if (match !== undefined) return match;
  throw new InputError("bad_usage", `${flag} cannot be "${value}". Use one of: ${choices.join(", ")}.`);
}

function readCall(command: Command, args: string[]): Call {
  const known = { ...command.options, ...GLOBAL_OPTIONS };
  const tokens = tokenize(args, known);
  const given = new Map<string, string[]>();
  for (const { name, rawName, value, inlineValue, index } of tokens.options) {
    const option = Object.hasOwn(known, name) ? known[name] : undefined;
    if (!option) {
      const typed = args[index]?.split("=")[0] ?? rawName;
      // As in `--json`, which other tools have in place of `--format json`.
      const owner = Object.keys(known).find((other) => known[other]?.choices?.includes(name));
      if (owner)
        throw new InputError(
          "bad_usage",
          `\`${command.name}\` has no option ${typed}. Did you mean --${owner} ${name}?`,
        );
      throw new UnknownName(
        typed,
        Object.keys(known).map((other) => `--${other}`),
        (suggestion) =>
          `\`${command.name}\` has no option ${typed}. ` +
          (suggestion ? `Did you mean ${suggestion}?` : `See \`firstread ${command.name} --help\`.`),
      );
    }
    if (!takesValue(option) && value !== undefined) throw usageError(command, `${rawName} takes no value.`);
    if (takesValue(option) && (!value || (!inlineValue && value.startsWith("--")))) {
      throw usageError(command, `${rawName} needs a value.`);
    }
    const text = (inlineValue === false ? args[index + 1] : value) ?? "";
    const checked = option.choices ? checkChoice(rawName, text, option.choices) : text;
    given.set(name, [...(given.get(name) ?? []), checked]);
  }

  const operands = tokens.operands.map((position) => args[position] ?? "");
  if (!command.operands && operands.length > 0) {
    throw usageError(command, `\`${command.name}\` takes no argument, but got "${operands[0]}".`);
  }
  if (command.operands && !command.operands.startsWith("[") && operands.length === 0) {
    throw usageError(command, `\`${command.name}\` needs a ${command.operands.replace("...", "")}.`);
  }
  return {
    operands,
    has: (name) => given.has(name),
    value: (name) => given.get(name)?.at(-1),
    values: (name) => given.get(name) ?? [],
    count(name) {
      const text = given.get(name)?.at(-1);
      if (text === undefined) return undefined;
      if (/^\d{1,15}$/.test(text) && Number(text) > 0) return Number(text);
      throw new InputError("bad_usage", `--${name} cannot be "${text}". Use a whole number from 1 up.`);
    },
  };
}

function namesOf(command: Command): string[] {
  return [command.name, ...(command.aliases ?? [])];
}

/** The command that the leading words name, and how many words its name has. */
function findCommand(commands: Command[], words: string[]): { command: Command; length: number } | undefined {
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(" ");
    const command = commands.find((candidate) => namesOf(candidate).includes(name));
    if (command && name.split(" ").length === length && words.length >= length) return { command, length };
  }
  return undefined;
}

function unknownCommand(commands: Command[], typed: string): UnknownName {
  const depth = typed.split(" ").length;
  const names = commands.flatMap(namesOf).map((name) => name.split(" ", depth).join(" "));
  return new UnknownName(
    typed,
    [...new Set([...names, "help"])],
    (suggestion) =>
      `There is no command "${typed}". ` +
      (suggestion
        ? `Did you mean \`firstread ${suggestion}\`?`
        : 'For a task, use `firstread plan "TASK"`; `firstread --help` lists the commands.'),
  );
}

/** Reads the command line. Throws `InputError` or {@link UnknownName} for a wrong call. */
export function parseArguments(args: string[], commands: Command[] = COMMANDS): Request {
  // Options may come before the command, so any command's option has to be stepped over to find it.
  const everyOption = Object.assign({}, ...commands.map(({ options }) => options).reverse(), GLOBAL_OPTIONS);
  const tokens = tokenize(args, everyOption);
  const flags = new Set(tokens.options.map(({ name }) => name));
  const typed = tokens.operands.map((position) => args[position] ?? "");
  const wantsHelp = flags.has("help") || typed[0] === "help";
  const words = typed[0] === "help" ? typed.slice(1) : typed;
  const [first, second] = words;
  if (flags.has("version") || typed.join(" ") === "version" || (first === undefined && flags.has("v")))
    return { kind: "version" };
  if (first === undefined && (wantsHelp || args.length === 0)) return { kind: "help", topic: "" };
  if (first === undefined) {
    throw new InputError("bad_usage", "Give a command or a task. `firstread --help` lists the commands.");
  }

  let found = findCommand(commands, words);
  if (!found && commands.some(({ name }) => name.startsWith(`${first} `))) {
    if (second === undefined) return { kind: "help", topic: first };
    throw unknownCommand(commands, `${first} ${second}`);
  }
  // A plain lower-case word is never a bare task, so a typo is caught and a new command breaks no script.
  const isCommandLike = /^[a-z][a-z_-]*$/.test(first) || findCommand(commands, [first.toLowerCase()]);
  const plan = commands.find(({ name }) => name === "plan");
  if (!found && !isCommandLike && plan) found = { command: plan, length: 0 };
  if (!found) throw unknownCommand(commands, first);

  const { command, length } = found;
  if (wantsHelp) return { kind: "help", topic: command.name };
  const nameAt = tokens.operands.slice(0, length);
  const rest = args.filter((_, position) => !nameAt.includes(position));
  return { kind: "run", command, call: readCall(command, rest) };
}
