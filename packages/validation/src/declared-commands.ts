import { posix } from "node:path";
import type { CommandSetting, ValidationCommand } from "@firstread/contracts";
import { matchesPatterns } from "@firstread/inventory/internal";
import { isInside, pathArgument } from "./paths.js";
import { commandLine } from "./shell.js";

const TESTS_PLACEHOLDER = "{tests}";
const MAX_TESTS = 5;

/** A command copied from a web page may have no-break spaces, at which a shell does not part words. */
function withPlainSpaces(command: string): string {
  return command.replace(/("[^"]*"|'[^']*')|\p{Zs}/gu, (_, quoted?: string) => quoted ?? " ");
}

/** The commands of `firstread.json` that apply to a change. One that needs tests is left out when there are none. */
export async function declaredCommands(
  settings: readonly CommandSetting[],
  targets: readonly string[],
  tests: readonly string[],
  maxTests = MAX_TESTS,
): Promise<ValidationCommand[]> {
  const commands: ValidationCommand[] = [];
  for (const setting of settings) {
    const matches = setting.paths ? await matchesPatterns(setting.paths) : () => true;
    if (setting.paths && !targets.some(matches) && !tests.some(matches)) continue;
    const cwd = posix.join(setting.cwd ?? ".", ".").replace(/(?<=.)\/$/, "");
    const reachable = tests.filter((test) => isInside(cwd, test));
    // Patterns that name tests say which ones the command can run; patterns that name only sources don't.
    const chosen = (reachable.some(matches) ? reachable.filter(matches) : reachable).slice(0, maxTests);
    if (setting.command.includes(TESTS_PLACEHOLDER) && chosen.length === 0) continue;
    const list = commandLine(chosen.map((test) => pathArgument(cwd, test)));
    commands.push({
      command: withPlainSpaces(setting.command).split(TESTS_PLACEHOLDER).join(list),
      cwd,
      reason: "Declared in firstread.json",
    });
  }
  return commands;
}
