// A command's declaration in commander's terms. It reads the arguments and writes the help.
import { InputError } from "@firstread/contracts";
import { CommanderError, InvalidArgumentError, Command as Parser } from "commander";
import type { Call, Command, Option } from "./command.js";

/** One value, or for an option with choices a list of them with commas. */
function valuesOf({ choices }: Option, typed: string): string[] {
  const values = choices ? typed.split(",").map((each) => each.trim()) : [typed];
  if (values.every((each) => choices?.includes(each) ?? true)) return values;
  throw new InvalidArgumentError(`It takes ${choices?.join(", ")}.`);
}

function parserOf(
  name: string,
  { operands, options }: Command,
  onValues?: (key: string, values: string[]) => void,
): Parser {
  const parser = new Parser(`firstread-bench ${name}`)
    .configureHelp({ helpWidth: 100 })
    .configureOutput({ outputError() {} })
    .exitOverride();
  for (const operand of operands.split(" ").filter(Boolean)) parser.argument(operand);
  for (const [key, option] of Object.entries(options)) {
    const { choices, summary, value = choices && key.toUpperCase() } = option;
    const text = choices ? `${summary}. Takes ${choices.join(", ")}` : summary;
    if (value) parser.option(`--${key} <${value}>`, text, (typed) => valuesOf(option, typed));
    else parser.option(`--${key}`, text);
    parser.on(`option:${key}`, (typed?: string) =>
      onValues?.(key, typed === undefined ? [] : valuesOf(option, typed)),
    );
  }
  return parser;
}

/** One command's help. */
export function helpFor(name: string, summary: string, command: Command): string {
  return parserOf(name, command).description(summary).helpInformation();
}

/** Checks a command's arguments against what it declares. */
export function readCall(name: string, command: Command, args: string[]): Call {
  const wrong = (problem: string): InputError =>
    new InputError("bad_call", `${problem} See "firstread-bench ${name} --help".`);
  const given = new Map<string, string[]>();
  const parser = parserOf(name, command, (key, values) => {
    const isMissing = (value: string): boolean =>
      value === "" || (value.startsWith("--") && !args.includes(`--${key}=${value}`));
    if (values.some(isMissing)) throw wrong(`--${key} needs a value.`);
    given.set(key, [...(given.get(key) ?? []), ...values]);
  });
  try {
    parser.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const problem = error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
    throw wrong(problem.replaceAll("\n", " ").replace(/\.?$/, "."));
  }
  return {
    operands: parser.args,
    has: (option) => given.has(option),
    value: (option) => given.get(option)?.at(-1),
    values: (option) => given.get(option) ?? [],
    count(option, minimum = 1) {
      const text = given.get(option)?.at(-1);
      if (text === undefined) return undefined;
      if (/^\d{1,15}$/.test(text) && Number(text) >= minimum) return Number(text);
      throw wrong(`--${option} takes a whole number from ${minimum} up, not ${JSON.stringify(text)}.`);
    },
  };
}
