import { splitCommands } from "@firstread/agents";
import { holdsSecret } from "../secrets.js";
import type { Manifest } from "./manifest.js";
import { TOOLS, type Tool } from "./tools.js";

/** One place where a package's scripts start a test runner. */
export interface ToolCall {
  tool: Tool;
  program: string;
  /** The script that holds it. */
  script: string;
  /** The script that a person would run to reach it; none for a runner that no script starts. */
  entry?: string;
  /** Whether the `test` script leads to it. */
  isDefault: boolean;
  environment: ReadonlyMap<string, string>;
  flags: readonly string[];
  /** The files, folders and globs that the script selects. */
  selection: readonly string[];
  config?: string;
  /** The variables, options and wrappers that are left out, as they cannot be carried over as text. */
  lacks: readonly string[];
  /** Whether files given to the entry script reach this call, and are all that it then runs. */
  takesFiles: boolean;
}

const TEST_SCRIPT = /(?:^|[:_-])(?:tests?|unit|spec|e2e|jest|mocha|vitest)(?:$|[:_-])/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
/** Programs, and flags of Node, that give whatever follows them its variables, modules or services. */
const WRAPPER =
  /^(?:dotenvx?|dotenv-(?:cli|flow)|env-cmd|doppler|infisical|op|xvfb-run|firebase|-r|--(?:env-file[\w-]*|require|import|(?:experimental-)?loader))(?==|$)/;

const wrappersIn = (words: readonly string[]): string[] =>
  words.flatMap((word) => WRAPPER.exec(word)?.[0] ?? []);

/** Neither what the shell would expand nor a secret can be carried over as text. */
const isOpaque = (word: string): boolean => /[$`]|^~|=~/.test(word) || holdsSecret(word);

/** Finds the runner calls in a package's test scripts, following scripts that run other scripts. */
export function findToolCalls({ scripts }: Manifest): ToolCall[] {
  const calls: ToolCall[] = [];
  const visited = new Set<string>();
  const visit = (
    script: string,
    inherited: ReadonlyMap<string, string>,
    entry: string,
    outer: string[] = [],
  ): void => {
    if (visited.has(script)) return;
    visited.add(script);
    const exported = new Map(inherited);
    const setUp = [...outer];
    const commands = splitCommands(scripts.get(script) ?? "");
    for (const words of commands) {
      // After a change of folder the script's paths no longer mean what they say.
      if (words[0] === "cd") return;
      if (words[0] === "source" || words[0] === ".") setUp.push(words.slice(0, 2).join(" "));
      const environment = words[0] === "export" ? exported : new Map(exported);
      for (const word of words) {
        const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
        if (name === undefined && !/^(?:cross-env|env|export|npx)$/.test(word)) break;
        if (name !== undefined) environment.set(name, value);
      }
      const called = calledScripts(words).filter((name) => name !== script && scripts.has(name));
      const wrappers = wrappersIn(words.slice(0, Math.max(0, words.findIndex(isScriptRunner))));
      for (const name of called) visit(name, environment, entry, [...setUp, ...wrappers]);
      const call = called.length === 0 ? readCall(words, environment, setUp) : undefined;
      const takesFiles = call?.takesFiles === true && script === entry && words === commands.at(-1);
      if (call) calls.push({ ...call, script, entry, isDefault: entry === "test", takesFiles });
    }
  };
  visit("test", new Map(), "test");
  for (const script of scripts.keys()) if (TEST_SCRIPT.test(script)) visit(script, new Map(), script);
  return calls;
}

const isScriptRunner = (word: string): boolean => /^(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all)$/.test(word);

function calledScripts(words: readonly string[]): string[] {
  const at = words.findIndex(isScriptRunner);
  const rest = at < 0 ? [] : words.slice(at + 1).filter((word) => word !== "run" && !word.startsWith("-"));
  if (words[at] === "bun" && words[at + 1] === "test") return [];
  return words[at]?.includes("-") ? rest : rest.slice(0, 1);
}

function readCall(
  words: readonly string[],
  environment: Map<string, string>,
  setUp: readonly string[],
): Omit<ToolCall, "script" | "isDefault"> | undefined {
  for (const tool of TOOLS) {
    const at = words.findIndex((word) => tool.program.test(word));
    const rest = words.slice(at + 1);
    if (at < 0 || (tool.testWord !== undefined && !rest.includes(tool.testWord))) continue;
    // `node --experimental-vm-modules node_modules/jest/bin/jest.js` is how Jest is given ES modules.
    const nodeFlags = words.slice(0, at).filter((word) => /^--(?:experimental-[\w-]+|expose-gc)$/.test(word));
    if (nodeFlags.length > 0)
      environment.set("NODE_OPTIONS", [environment.get("NODE_OPTIONS") ?? [], nodeFlags].flat().join(" "));
    const program = /^[a-z-]+$/.test(words[at] ?? "") ? (words[at] ?? "") : tool.name;
    if (
      tool.name === "vitest"
        ? /^(?:run|watch|dev)$/.test(rest[0] ?? "")
        : tool.name !== "mocha" && program !== "jest" && rest[0] === "test"
    )
      rest.shift();
    const read = readArguments(tool, rest);
    const opaque = [...environment]
      .filter(([name, value]) => isOpaque(`${name}=${value}`))
      .map(([name]) => name);
    return {
      tool,
      program,
      ...read,
      environment: new Map([...environment].filter(([name]) => !opaque.includes(name))),
      lacks: [...setUp, ...wrappersIn(words.slice(0, at)), ...opaque, ...read.lacks],
    };
  }
  return undefined;
}

function readArguments(
  tool: Tool,
  words: readonly string[],
): Pick<ToolCall, "flags" | "selection" | "config" | "lacks" | "takesFiles"> {
  const flags: string[] = [];
  const selection: string[] = [];
  const lacks: string[] = [];
  let config: string | undefined;
  const redirection = words.findIndex((word) => /^\d?[<>]/.test(word));
  const rest = words.slice(0, redirection < 0 ? undefined : redirection);
  let takesFiles = redirection < 0 && (tool.name !== "playwright" || rest.length === 0);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flag, attached] = /^(-[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (flag === undefined) {
      selection.push(word);
      continue;
    }
    const isKept = tool.keptOption.test(flag);
    const values =
      attached === undefined && (isKept || tool.droppedOption.test(flag)) ? rest.splice(0, 1) : [];
    while (tool.listOption?.test(flag) && /^[^-]/.test(rest[0] ?? "")) values.push(...rest.splice(0, 1));
    if (!isKept) {
      if (tool.keptSwitch.test(flag)) flags.push(word);
      // A dropped flag may watch, filter or demand coverage.
      else if (flag !== tool.testWord) takesFiles = false;
    } else if (isOpaque([word, ...values].join(" "))) lacks.push(flag);
    else if (attached !== undefined || values.length > 0) {
      flags.push(word, ...values);
      if (flag === "-c" || flag === "--config") config = attached ?? values[0];
    }
  }
  takesFiles &&= selection.length === 0;
  return { flags, selection, lacks, takesFiles, ...(config !== undefined && { config }) };
}
