import { closeMatches, InputError } from "@firstread/contracts";
import { CommanderError } from "commander";
import { type Call, type Command, takesValue } from "./command.js";
import { COMMANDS, GLOBAL_OPTIONS } from "./command-table.js";
import { commandFinder, commandHelp, commandParser, overview } from "./parsers.js";
import { VERSION } from "./version.js";

/** What the arguments ask for: a command, or a text such as the help. */
type Request = { command: Command; call: Call } | { text: string };

/** A task such as "--force is ignored" or "- fix it" is no option. It is masked with what no argument can hold. */
const mask = (arg: string): string => (/^-[^\s=]*\s/.test(arg) ? `\0${arg}` : arg);
const unmask = (text: string): string => text.replaceAll("\0", "");

const namesOf = ({ name, aliases = [] }: Command): string[] => [name, ...aliases];

function wrongCall(problem: string, command?: Command): InputError {
  return new InputError(
    "bad_usage",
    `${unmask(problem)} See \`firstread ${command ? `${command.name} ` : ""}--help\`.`,
  );
}

/** Runs the parser, and turns its complaint into one line. */
function parsing<Result>(parse: () => Result, command?: Command): Result {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const [problem = "", suggestion] = error.message
      .replace(/^error: /, "")
      .split(/\n\((Did you mean .*)\)$/);
    // As in `--json`, which other tools have in place of `--format json`.
    const typed = problem.match(/^unknown option '--(.*)'$/)?.[1] ?? "";
    const owner = Object.entries(command?.options ?? {}).find(([, { choices }]) => choices?.includes(typed));
    const advice = owner ? `Did you mean --${owner[0]} ${typed}?` : suggestion;
    const sentence = problem.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
    throw wrongCall(advice ? `${sentence} ${advice}` : sentence, command);
  }
}

/** `nameLength` is how many of the operands are the command's name. */
function readCall(command: Command, args: string[], nameLength: number): Call {
  const given = new Map<string, string[]>();
  const parser = commandParser(command, (name, value) => {
    const option = command.options[name] ?? GLOBAL_OPTIONS[name];
    const isNextOption = value.startsWith("--") && !args.includes(`--${name}=${value}`);
    if (option && takesValue(option) && (value === "" || isNextOption))
      throw wrongCall(`--${name} needs a value.`, command);
    given.set(name, [...(given.get(name) ?? []), unmask(value)]);
  });
  const operands = parsing(() => parser.parse(args, { from: "user" }), command)
    .args.slice(nameLength)
    .map(unmask);
  if (!command.operands && operands.length > 0) {
    throw wrongCall(`\`${command.name}\` takes no argument, but got "${operands[0]}".`, command);
  }
  if (command.operands && !command.operands.startsWith("[") && operands.length === 0) {
    throw wrongCall(
      `\`${command.name}\` needs ${/^[AEIO]/.test(command.operands) ? "an" : "a"} ${command.operands.replace("...", "")}.`,
      command,
    );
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

/** The command that the leading words name, and how many of them do. Other text is a task for `plan`. */
function findCommand(commands: Command[], words: string[]): { command: Command; nameLength: number } {
  const named = (name: string) => commands.find((command) => namesOf(command).includes(name));
  const [first = ""] = words;
  const nameLength = commands.some(({ name }) => name.startsWith(`${first} `)) ? 2 : 1;
  const typed = words.slice(0, nameLength).join(" ");
  const command = first.includes(" ") ? undefined : named(typed);
  if (command) return { command, nameLength };
  // A plain lower-case word is never a bare task, so a typo is caught and a new command breaks no script.
  const isCommandLike = /^[a-z][a-z_-]*$/.test(first) || (!first.includes(" ") && named(first.toLowerCase()));
  const plan = named("plan");
  if (plan && !isCommandLike) return { command: plan, nameLength: 0 };

  const known = commands.flatMap(namesOf).map((name) => name.split(" ", nameLength).join(" "));
  const [suggestion] = closeMatches(unmask(typed), [...new Set([...known, "help"])]);
  const advice = suggestion
    ? `Did you mean \`firstread ${suggestion}\`?`
    : 'For a task, use `firstread plan "TASK"`; `firstread --help` lists the commands.';
  throw new InputError("bad_usage", `There is no command "${unmask(typed)}". ${advice}`);
}

/** Reads the command line. Throws `InputError` for a wrong call. */
export function readRequest(line: string[], commands: Command[] = COMMANDS): Request {
  const args = line.map(mask);
  const finder = commandFinder(commands);
  const { operands, unknown } = parsing(() => finder.parseOptions(args));
  const wantsHelp = finder.getOptionValue("help") || operands[0] === "help" || args.length === 0;
  const words = operands[0] === "help" ? operands.slice(1) : operands;
  const [first] = words;
  const isVersion = first === undefined ? /^--?v$/.test(unknown[0] ?? "") : operands.join(" ") === "version";
  if (isVersion || finder.getOptionValue("version")) return { text: `${VERSION}\n` };

  const isGroup = words.length === 1 && commands.some(({ name }) => name.startsWith(`${first} `));
  if (first === undefined || isGroup) {
    if (unknown[0] !== undefined && !wantsHelp) throw wrongCall(`Unknown option '${unknown[0]}'.`);
    if (isGroup || wantsHelp) return { text: overview(commands, first) };
    throw wrongCall("Give a command or a task.");
  }
  const { command, nameLength } = findCommand(commands, words);
  return wantsHelp ? { text: commandHelp(command) } : { command, call: readCall(command, args, nameLength) };
}
