import { redactSecrets } from "@firstread/inventory";
import { type Table, tableOf } from "./project-files.js";

/** A server as it may stand in a tracked file. */
interface SafeServer {
  entry: Table;
  /** The names of the variables and headers whose values were left out. */
  withheld: string[];
}

const SECRET_NAME = /key|token|secret|passw|pwd|credential|auth|bearer|cookie|\bpin\b|\bpass\b/i;
const REFERENCE = /^(?:Bearer )?\$\{(?:env:)?\w+\}$/;
const HARMLESS = /^(?:|true|false|on|off|\d{1,4}|trace|debug|info|warn|error|production|development)$/i;

/** Errs towards yes: a wrong yes costs the user one entry to copy, and a wrong no publishes a key. */
function mayHoldSecret(word: string): boolean {
  const isOpaque = (run: string): boolean => run.length >= 16 && /\d/.test(run) && /[a-z]/i.test(run);
  const hasUrlSecret = /:\/\/[^/]*@|:\/\/.*[?#]./.test(word);
  const isUuid = /[\da-f]{8}(?:-[\da-f]{4}){3}/i.test(word);
  return (
    hasUrlSecret ||
    isUuid ||
    redactSecrets(word) !== word ||
    word.split(/[^A-Za-z0-9+]/).some(isOpaque) ||
    /\b(?:sk|pk)[-_]\w/.test(word)
  );
}

function hasSecretArgument(words: string[]): boolean {
  return words.some((word, at) => {
    if (REFERENCE.test(word) || /[=:] ?(?:Bearer )?\$\{\w+\}$/.test(word)) return false;
    const name = /^([^=:]+)[=:]./.exec(word)?.[1] ?? "";
    const previous = words[at - 1] ?? "";
    const followsName =
      /^-[^=]*$/.test(previous) && (SECRET_NAME.test(previous) || /^-[kpt]$/.test(previous));
    return (
      mayHoldSecret(word) ||
      SECRET_NAME.test(name) ||
      /(?:^|\s)-\S*(?:key|token|secret|passw)\S* \S/i.test(word) ||
      followsName
    );
  });
}

/** A server without its secrets; undefined when one may be in its command line or address, which cannot be left out. */
export function withoutSecrets(server: Table): SafeServer | undefined {
  const args = Array.isArray(server.args) ? server.args.map(String) : [];
  const { command, url } = server;
  if (hasSecretArgument([String(command ?? url), ...args])) return undefined;
  const withheld: string[] = [];
  const safe = (name: string, values: unknown): Table => {
    const kept = Object.entries(tableOf(values)).filter(([key, value]) => {
      const isSafe =
        REFERENCE.test(String(value)) || (HARMLESS.test(String(value)) && !SECRET_NAME.test(key));
      if (!isSafe) withheld.push(key);
      return isSafe;
    });
    return kept.length > 0
      ? { [name]: Object.fromEntries(kept.map(([key, value]) => [key, String(value)])) }
      : {};
  };
  const entry =
    typeof command === "string"
      ? { command, ...(args.length > 0 && { args }), ...safe("env", server.env) }
      : { url, ...safe("headers", server.headers ?? server.http_headers) };
  return { entry, withheld };
}

/** What became of one of the user's servers. */
export interface ServerImport {
  name: string;
  /** The file that defines it. */
  from: string;
  imported: boolean;
  /** Why it was not imported, or what the user has to supply. */
  note?: string;
}

const CARRIED_KEYS = ["command", "args", "env", "url", "headers", "type", "enabled"];

function judge(server: Table, isOverwritten: boolean): { entry?: Table; note?: string } {
  if (server.enabled === false || server.disabled === true) return { note: "it is disabled" };
  if (typeof (server.command ?? server.url) !== "string")
    return { note: "it has neither a command nor a URL" };
  const safe = withoutSecrets(server);
  if (!safe) return { note: "its arguments or address may hold a secret" };
  const isWhole =
    safe.withheld.length === 0 &&
    server.type !== "sse" &&
    Object.keys(server).every((key) => CARRIED_KEYS.includes(key));
  if (isOverwritten && !isWhole)
    return { note: "Ruler would replace it with a copy that lacks its secrets or settings" };
  const needed = [
    ...safe.withheld,
    ...(typeof server.bearer_token_env_var === "string" ? ["Authorization"] : []),
  ];
  return {
    entry: safe.entry,
    note: needed.length > 0 ? `without ${needed.join(", ")}, which each client has to be given` : undefined,
  };
}

/** The servers of some files that `ruler.toml` lacks. Ruler writes to the project's files, so theirs must be copied whole or not at all. */
export function importServers(
  sources: { from: string; servers: unknown; isOverwritten: boolean }[],
  present: Table,
): { entries: Map<string, Table>; imports: ServerImport[] } {
  const entries = new Map<string, Table>();
  const imports: ServerImport[] = [];
  for (const { from, servers, isOverwritten } of sources) {
    for (const [name, server] of Object.entries(tableOf(servers))) {
      if (name === "firstread" || Object.hasOwn(present, name)) continue;
      const { entry, note } = judge(tableOf(server), isOverwritten);
      const rival = imports.find((each) => each.name === name);
      if (!rival) {
        if (entry) entries.set(name, entry);
        imports.push({ name, from, imported: entry !== undefined, ...(note && { note }) });
      } else if (
        isOverwritten &&
        rival.imported &&
        JSON.stringify(entry) !== JSON.stringify(entries.get(name))
      ) {
        entries.delete(name);
        Object.assign(rival, { imported: false, note: `${from} defines it differently` });
      }
    }
  }
  return { entries, imports };
}
