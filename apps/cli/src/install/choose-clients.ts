import { CLIENT_NAMES } from "@firstread/agents/internal/install";
import { InputError } from "@firstread/contracts";
import { type InstallOptions, offeredClients } from "@firstread/setup";
import type { Call } from "../command.js";
import { withQuestions } from "../questions.js";

/**
 * The clients that the call names, or else those that the user takes when each is offered. `--yes` and
 * `--dry-run` take them all; without a terminal nobody can be asked.
 */
export async function chooseClients(
  call: Call,
  verb: "install" | "uninstall",
  options: InstallOptions,
): Promise<string[]> {
  const named = call.operands.flatMap((operand) => operand.split(",")).filter((name) => name.trim() !== "");
  if (named.length > 0) return named;
  const offered = offeredClients(verb, options);
  if (verb === "install" && offered.length === 0) {
    throw new InputError("client_needed", `No client was found. Name one: ${CLIENT_NAMES.join(", ")}.`);
  }
  const names = offered.map(({ client }) => client);
  if (names.length === 0 || call.has("yes") || call.has("dry-run")) return names;
  if (!process.stdin.isTTY) {
    throw new InputError(
      "client_needed",
      `Found ${names.join(", ")}. Name the ones to ${verb}, or add --yes for all of them.`,
    );
  }
  return withQuestions(async (ask) => {
    const chosen: string[] = [];
    for (const { client, title } of offered) {
      const answer = await ask(`${verb === "install" ? "Set up" : "Remove Firstread from"} ${title}? [Y/n]`);
      // Ctrl-C and Ctrl-D call the whole thing off.
      if (answer === undefined) return [];
      if (/^(?:y|yes)?$/i.test(answer)) chosen.push(client);
    }
    return chosen;
  });
}
