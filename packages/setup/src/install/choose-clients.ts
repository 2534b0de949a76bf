import {
  CLIENT_NAMES,
  type ClientName,
  type ClientStatus,
  inspectClients,
  planUninstall,
} from "@firstread/agents/internal/install";
import { InputError } from "@firstread/contracts";
import { type InstallOptions, setupOf } from "./options.js";

const ALIASES: Record<string, ClientName> = {
  "claude-code": "claude",
  "gemini-cli": "gemini",
  "copilot-cli": "copilot",
  "github-copilot": "copilot",
  "vs-code": "vscode",
  agy: "antigravity",
};

/** A client to ask the user about. */
export interface Offer {
  client: string;
  /** As in "Claude Code". */
  title: string;
}

/** The clients that the names mean, each once. */
export function namedClients(names: readonly string[]): ClientName[] {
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

/** For `install`, the clients on this machine; for `uninstall`, those that are set up. */
export function offeredClients(verb: "install" | "uninstall", options: InstallOptions = {}): Offer[] {
  const setup = setupOf("offeredClients", options);
  // Entries in a file that has since been broken still have to be reported.
  const isStuck = ({ client, parts }: ClientStatus): boolean =>
    parts.some(({ state }) => state === "unreadable") && planUninstall([client], setup).manual.length > 0;
  return inspectClients(setup)
    .filter((status) => (verb === "install" ? status.found : status.installed || isStuck(status)))
    .map(({ client, title }) => ({ client, title }));
}
