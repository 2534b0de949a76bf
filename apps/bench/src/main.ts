import { InputError, isInputError } from "@firstread/contracts";
import { isAnyParserBack } from "@firstread/store/internal";
import manifest from "../package.json" with { type: "json" };
import { COMMANDS } from "./command-table.js";
import { note } from "./output.js";
import { helpFor, readCall } from "./read-call.js";

function overview(): string {
  const lines = Object.entries(COMMANDS).map(([name, [summary]]) => `  ${name.padEnd(24)}${summary}`);
  return `${manifest.description}\n\nUsage: firstread-bench COMMAND [OPTIONS]\n\n${lines.join("\n")}\n\nEach command has its own --help.\n`;
}

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}

/** Without its parsers the engine still answers, as a plain search, and every figure would be wrong unnoticed. */
async function requireParsers(): Promise<void> {
  if (await isAnyParserBack(["go"])) return;
  throw new InputError(
    "missing_parser",
    "The parsers cannot be loaded, so nothing would be measured rightly. Install firstread-bench again, and leave its dist folder as it is.",
  );
}

async function dispatch(words: string[]): Promise<number> {
  // A command's name may be several words long.
  const length = [3, 2].find((count) => Object.hasOwn(COMMANDS, words.slice(0, count).join(" "))) ?? 1;
  const [name, args] = [words.slice(0, length).join(" ") || "--help", words.slice(length)];
  if (name === "help" && args[0]) return dispatch([...args, "--help"]);
  if (["help", "--help", "-h"].includes(name)) return print(overview());
  if (name === "--version") return print(`${manifest.version}\n`);
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!entry) {
    const known = Object.keys(COMMANDS).join(", ");
    throw new InputError("bad_call", `There is no command ${JSON.stringify(name)}. Use one of ${known}.`);
  }
  const [summary, command] = entry;
  if (args.includes("--help") || args.includes("-h")) return print(helpFor(name, summary, command));
  const call = readCall(name, command, args);
  if (command.options.work) await requireParsers();
  return command.run(call);
}

/** Runs one command line, and gives its exit status: 2 for a wrong call or bad input, 1 for a failure. */
export async function main(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    const detail =
      error instanceof Error ? (process.env.FIRSTREAD_DEBUG && error.stack) || error.message : error;
    note(`firstread-bench: ${detail}`);
    return isInputError(error) ? 2 : 1;
  }
}
