import { existsSync } from "node:fs";
import type { Diagnostic } from "@firstread/contracts";
import { CLIENTS } from "./clients/table.js";
import { attempt, Drafts } from "./drafts.js";
import { type EntryState, Uneditable } from "./editors/editor.js";
import { findOnPath } from "./find-on-path.js";
import { hiddenRules } from "./hidden-rules.js";
import { CLIENT_NAMES, type ClientName, type PartKind, type Setup } from "./setup.js";

/** How one of our entries stands. */
export interface PartStatus {
  kind: PartKind;
  path: string;
  /** `current` is exactly what `install` would write, `outdated` is ours but differs, `custom` is the user's. */
  state: EntryState | "unreadable";
  /** Why the file is unreadable; completes "The file ...". */
  problem?: string;
  /** What the client runs. Only a `current` entry has it, and it comes from the set-up, never from the file. */
  command?: string[];
}

/** How a client stands in one scope. */
export interface ClientStatus {
  client: ClientName;
  title: string;
  /** Whether its program or its settings are on this machine. */
  found: boolean;
  /** Whether it has a server or hooks that `uninstall` would remove. */
  installed: boolean;
  /** Whether its hooks were installed with `--quiet`. */
  quiet: boolean;
  parts: PartStatus[];
  /** What is wrong besides the entries themselves. */
  diagnostics: Diagnostic[];
}

/** Whether a client's program or settings are on this machine. */
export function isFound(client: ClientName, setup: Setup): boolean {
  const { programs, folders } = CLIENTS[client];
  return programs.some((name) => findOnPath(name, setup)) || folders(setup).some((path) => existsSync(path));
}

/** Whether a client has a server or hooks of ours in this scope. */
export function isInstalled(client: ClientName, setup: Setup, drafts: Drafts): boolean {
  return CLIENTS[client].parts(setup).some((part) =>
    part.paths.some((path) => {
      if (part.kind === "instructions") return false;
      const isOurs = attempt(() => {
        const { text, memo } = drafts.open(path);
        // Claude Desktop's one entry belongs to a project only if it names that project.
        const isElsewhere =
          client === "claude-desktop" && setup.root && !text.includes(JSON.stringify(setup.root));
        return !isElsewhere && part.editor.remove(text, memo) !== text;
      });
      return isOurs === true;
    }),
  );
}

/** Whether a client's hooks in this scope only record, whichever release installed them. */
export function isQuiet(client: ClientName, setup: Setup, drafts: Drafts): boolean {
  const quietHook = new RegExp(`\\bhook\\W+${client}\\W+-quiet\\b`);
  return CLIENTS[client]
    .parts(setup)
    .some((part) => attempt(() => quietHook.test(drafts.open(drafts.pathOf(part)).original.text)) === true);
}

/** Reads how each client is set up in the scope of `setup`, with or without `--quiet`. Runs nothing. */
export function inspectClients(setup: Setup): ClientStatus[] {
  const drafts = new Drafts(setup);
  return CLIENT_NAMES.map((client) => {
    const { title, parts } = CLIENTS[client];
    const partsFor = (quiet: boolean) =>
      parts({ ...setup, quiet }).map((part, _, all) => drafts.fitted(part, all));
    const quietParts = partsFor(true);
    const statuses = partsFor(false).map((loud, position): PartStatus => {
      const path = drafts.pathOf(loud);
      const quiet = quietParts[position] ?? loud;
      const part = drafts.stateOf(loud, path) === "outdated" ? quiet : loud;
      const state = drafts.stateOf(part, path);
      const { kind, command } = part;
      if (state instanceof Uneditable) return { kind, path, state: "unreadable", problem: state.message };
      return { kind, path, state, ...(state === "current" && command && { command }) };
    });
    const [found, installed] = [isFound(client, setup), isInstalled(client, setup, drafts)];
    const diagnostics = found || installed ? hiddenRules(CLIENTS[client], setup, drafts) : [];
    return {
      client,
      title,
      found,
      installed,
      quiet: isQuiet(client, setup, drafts),
      parts: statuses,
      diagnostics,
    };
  });
}
