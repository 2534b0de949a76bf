import { CLIENT_NAMES, type ClientName, type ClientStatus } from "@firstread/agents/internal/install";
import { InputError } from "@firstread/contracts";
import type { Call } from "../command.js";
import { withQuestions } from "../questions.js";

const ALIASES: Record<string, ClientName> = {
  "claude-code": "claude",
  "gemini-cli": "gemini",
  agy: "antigravity",
};

/** The clients that the call names, each once. */
export function namedClients({ operands }: Call): ClientName[] {
  const names = operands.flatMap((operand) => operand.split(",")).filter((name) => name.trim() !== "");
  const clients = names.map((typed) => {
    const name = typed
      .trim()
      .toLowerCase()
      .replace(/[\s_]+/g, "-");
    const client = CLIENT_NAMES.find((known) => known === name || known === ALIASES[name]);
    if (client) return client;
    throw new InputError("unknown_client", `There is no client "${typed}". Use: ${CLIENT_NAMES.join(", ")}.`);
  });
  return CLIENT_NAMES.filter((client) => clients.includes(client));
}

/** Offers each client in turn. `--yes` and `--dry-run` take them all; without a terminal nobody can be asked. */
export async function offerClients(call: Call, verb: string, offered: ClientStatus[]): Promise<ClientName[]> {
  const names = offered.map(({ client }) => client);
  if (names.length === 0 || call.has("yes") || call.has("dry-run")) return names;
  if (!process.stdin.isTTY) {
    throw new InputError(
      "client_needed",
      `Found ${names.join(", ")}. Name the ones to ${verb}, or add --yes for all of them.`,
    );
  }
  return withQuestions(async (ask) => {
    const chosen: ClientName[] = [];
    for (const { client, title } of offered) {
      const answer = await ask(`${verb === "install" ? "Set up" : "Remove Firstread from"} ${title}? [Y/n]`);
      // Ctrl-C and Ctrl-D call the whole thing off.
      if (answer === undefined) return [];
      if (/^(?:y|yes)?$/i.test(answer)) chosen.push(client);
    }
    return chosen;
  });
}
