import manifest from "../package.json" with { type: "json" };
import type { Command, Option } from "./command.js";
import { COMMANDS, GLOBAL_OPTIONS } from "./command-table.js";

/** The release. */
export const VERSION: string = manifest.version;

const WIDTH = 100;

function wrap(text: string, width: number): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lines.map((line) => line.trimEnd());
}

function table(title: string, rows: [string, string][]): string {
  const margin = Math.max(...rows.map(([term]) => term.length)) + 4;
  const lines = rows.map(
    ([term, text]) => `  ${term}`.padEnd(margin) + wrap(text, WIDTH - margin).join(`\n${" ".repeat(margin)}`),
  );
  return [`${title}:`, ...lines].join("\n");
}

function optionTable(options: Record<string, Option>): string {
  const rows = Object.entries(options).map(([name, option]): [string, string] => {
    const { short, choices, repeats, summary, value = choices && name.toUpperCase() } = option;
    const term = `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`;
    const text = choices ? summary.replace(/(?= \(default)|$/, `: ${choices.join(", ")}`) : summary;
    return [term, repeats ? `${text}; may repeat` : text];
  });
  return table("Options", rows);
}

function synopsis({ name, operands }: Command): string {
  return operands ? `${name} ${operands}` : name;
}

function commandHelp(command: Command): string[] {
  const { summary, description, aliases, options, examples } = command;
  return [
    `Usage: firstread ${synopsis(command)} [options]`,
    wrap(`${summary}. ${description ?? ""}`, WIDTH).join("\n"),
    ...(aliases ? [`Also called: ${aliases.join(", ")}`] : []),
    optionTable({ ...options, ...GLOBAL_OPTIONS }),
    ...(examples ? [["Examples:", ...examples.map((example) => `  firstread ${example}`)].join("\n")] : []),
  ];
}

function overview(group: string, commands: Command[]): string[] {
  const listed = commands.filter(({ name }) => !group || name.startsWith(`${group} `));
  const tables = [...new Set(listed.map(({ heading }) => heading))].map((heading) =>
    table(
      heading ?? "Commands",
      listed
        .filter((command) => command.heading === heading)
        .map((command) => [synopsis(command), command.summary]),
    ),
  );
  const opening = group
    ? [`Usage: firstread ${group} COMMAND [options]`]
    : [`${manifest.description}.`, 'Usage: firstread COMMAND [options]\n       firstread "TASK" [options]'];
  return [
    ...opening,
    ...tables,
    optionTable(GLOBAL_OPTIONS),
    "`firstread COMMAND --help` gives a command's own options.",
  ];
}

/** Help for a command, for a group of subcommands, or with an empty topic for the program. */
export function helpFor(topic: string, commands: Command[] = COMMANDS): string {
  const command = commands.find(({ name }) => name === topic);
  return `${(command ? commandHelp(command) : overview(topic, commands)).join("\n\n")}\n`;
}
