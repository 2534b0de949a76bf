import { HOOK_EVENTS } from "@firstread/agents";
import { CLIENT_NAMES } from "@firstread/agents/internal/install";
import { PACK_BUDGETS } from "@firstread/contracts";
import { type Command, type Option, takesValue } from "../command.js";
import { COMMANDS, GLOBAL_OPTIONS } from "../command-table.js";
import { SCRIPTS } from "./scripts.js";

/** Words with what they mean, or a kind of name that the shell completes itself. */
type Suggestions = [word: string, summary: string][] | "files" | "folders";

const plain = (words: readonly string[]): Suggestions => words.map((word) => [word, ""]);

/** What a value may be, by the name that help gives it. */
function valuesOf(placeholder: string, command?: Command): Suggestions {
  if (/PATH|FILE|FOLDER/.test(placeholder)) return "files";
  if (placeholder === "DIR") return "folders";
  if (placeholder === "SIZE") return plain(Object.keys(PACK_BUDGETS));
  if (placeholder === "SHELL") return plain(Object.keys(SCRIPTS));
  if (!placeholder.includes("CLIENT")) return [];
  return plain(command?.name === "hook" ? Object.keys(HOOK_EVENTS) : CLIENT_NAMES);
}

function commandOf(operands: string[]): Command | undefined {
  const typed = `${operands.join(" ")} `;
  return COMMANDS.find(({ name, aliases = [] }) =>
    [name, ...aliases].some((one) => typed.startsWith(`${one} `)),
  );
}

function optionsOf(operands: string[]): [string, Option][] {
  return Object.entries({ ...commandOf(operands)?.options, ...GLOBAL_OPTIONS });
}

/** The next word of each command whose name begins with the operands. */
function nextWords(operands: string[]): Suggestions {
  const names = COMMANDS.map(({ name, summary }) => ({ words: name.split(" "), summary }));
  const entries = names.flatMap(({ words, summary }): [string, string][] => {
    const word = words[operands.length];
    if (word === undefined || operands.some((operand, at) => operand !== words[at])) return [];
    return [[word, words.length > operands.length + 1 ? `The ${word} commands` : summary]];
  });
  return [...new Map(entries)];
}

function candidates(before: string[], current: string): Suggestions {
  const operands: string[] = [];
  const valueOption = (flag: string): Option | undefined =>
    optionsOf(operands).find(([name, option]) => flag === `--${name}` && takesValue(option))?.[1];
  const valuesFor = ({ choices, value = "" }: Option) => (choices ? plain(choices) : valuesOf(value));

  let awaited: Option | undefined;
  for (const word of before) {
    if (word === "--") return "files";
    if (awaited) awaited = undefined;
    else if (/^-./.test(word)) awaited = valueOption(word);
    else operands.push(word);
  }
  if (awaited) return valuesFor(awaited);

  const flag = current.match(/^(--[^=]+)=/)?.[1];
  if (flag !== undefined) {
    const option = valueOption(flag);
    const values = option ? valuesFor(option) : [];
    return typeof values === "string" ? values : values.map(([word]) => [`${flag}=${word}`, ""]);
  }
  if (current.startsWith("-"))
    return optionsOf(operands).map(([name, { summary }]) => [`--${name}`, summary]);
  if (operands[0] === "help") return nextWords(operands.slice(1));
  const command = commandOf(operands);
  if (!command) return nextWords(operands);
  const given = operands.slice(command.name.split(" ").length);
  if (given.length > 0 && !command.operands?.includes("...")) return [];
  const values = valuesOf(command.operands ?? "", command);
  return typeof values === "string" ? values : values.filter(([word]) => !given.includes(word));
}

/** What may stand in place of the last of the words, which are those after `firstread` up to the cursor. */
export function suggest(words: string[]): Suggestions {
  // Bash makes three words of `--format=json`, and completes only the last.
  const joined = words.flatMap((word, at) => (word !== "=" ? word : at === words.length - 1 ? "" : []));
  const current = joined.at(-1)?.trim() ?? "";
  const found = candidates(joined.slice(0, -1), current);
  return typeof found === "string" ? found : found.filter(([word]) => word.startsWith(current));
}

/** The reply that the scripts read: `:files`, `:folders`, or a word, a tab and a summary on each line. */
export function completionReply(words: string[]): string {
  const found = suggest(words);
  return typeof found === "string" ? `:${found}\n` : found.map((entry) => `${entry.join("\t")}\n`).join("");
}
