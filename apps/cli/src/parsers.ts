// The table of commands in commander's terms. It reads the options and writes the help.
import { Option as Flag, InvalidArgumentError, Command as Parser } from "commander";
import { type Command, type Option, takesValue } from "./command.js";
import { GLOBAL_OPTIONS } from "./command-table.js";
import { DESCRIPTION } from "./version.js";

function matchChoice(choices: readonly string[], typed: string): string {
  const spelling = (word: string): string => word.toLowerCase().replaceAll("-", "_");
  const match = choices.find((choice) => spelling(choice) === spelling(typed));
  if (match === undefined) throw new InvalidArgumentError(`Use one of: ${choices.join(", ")}.`);
  return match;
}

function flagOf(name: string, option: Option): Flag {
  const { short, summary, repeats, choices, value = name.toUpperCase() } = option;
  const term = `${short ? `-${short}, ` : ""}--${name}${takesValue(option) ? ` <${value}>` : ""}`;
  const text = choices ? summary.replace(/(?= \(default)|$/, `: ${choices.join(", ")}`) : summary;
  return new Flag(term, repeats ? `${text}; may repeat` : text);
}

function newParser(name: string): Parser {
  return new Parser(name)
    .helpOption(false)
    .helpCommand(false)
    .allowExcessArguments()
    .configureHelp({ helpWidth: 100, subcommandTerm: (each) => `${each.name()} ${each.usage()}`.trim() })
    .configureOutput({ outputError() {} })
    .exitOverride();
}

/** Knows every command's options without checking them, to step over those before a command's name. */
export function commandFinder(commands: Command[]): Parser {
  const options: Record<string, Option> = Object.assign(
    {},
    ...commands.map((each) => each.options),
    GLOBAL_OPTIONS,
  );
  return Object.entries(options).reduce(
    (parser, [name, option]) => parser.addOption(flagOf(name, option)),
    newParser("firstread"),
  );
}

/** Reads one command's options. `onOption` gets each value, with a choice in its usual spelling. */
export function commandParser(command: Command, onOption?: (name: string, value: string) => void): Parser {
  const { name, operands, summary, description, aliases } = command;
  const parser = newParser(`firstread ${name}`)
    .usage(operands ? `${operands} [options]` : "[options]")
    .description(
      [`${summary}.`, description, aliases && `Also called: ${aliases.join(", ")}.`]
        .filter(Boolean)
        .join(" "),
    );
  for (const [key, option] of Object.entries({ ...command.options, ...GLOBAL_OPTIONS })) {
    const { choices } = option;
    const flag = flagOf(key, option);
    if (choices) flag.argParser((typed) => matchChoice(choices, typed));
    parser
      .addOption(flag)
      .on(`option:${key}`, (typed = "") => onOption?.(key, choices ? matchChoice(choices, typed) : typed));
  }
  return parser;
}

/** A command's own help. */
export function commandHelp(command: Command): string {
  const examples = (command.examples ?? []).map((example) => `  firstread ${example}\n`).join("");
  return commandParser(command).helpInformation() + (examples && `\nExamples:\n${examples}`);
}

/** Lists the commands, or with `group` those that begin with that word. */
export function overview(commands: Command[], group?: string): string {
  const parser = group
    ? newParser(`firstread ${group}`).usage("COMMAND [options]")
    : newParser("firstread")
        .usage('COMMAND [options]\n       firstread "TASK" [options]')
        .description(`${DESCRIPTION}.`);
  for (const [name, option] of Object.entries(GLOBAL_OPTIONS)) parser.addOption(flagOf(name, option));
  for (const { name, operands = " ", summary, heading = "Commands" } of commands) {
    if (group && !name.startsWith(`${group} `)) continue;
    parser.addCommand(new Parser(name).usage(operands).summary(summary).helpGroup(`${heading}:`));
  }
  return `${parser.helpInformation()}\n\`firstread COMMAND --help\` gives a command's own options.\n`;
}
