import { posix } from "node:path";
import { splitCommands } from "@firstread/agents";
import { holdsSecret } from "../secrets.js";
import { commandLine } from "../shell.js";
import { readLaunch } from "./launch.js";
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
  /** Where it runs, as seen from the package. */
  folder: string;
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
const SCRIPT_RUNNER = /^(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|start-server-and-test|start-test)$/;
/** A runner's name among the arguments of these is only text or a path. */
const RUNS_NOTHING = /^(?:echo|printf|rm|rimraf|mkdirp?|cp|eslint|prettier|tsc)$/;
/** Scripts that call each other in a ring pass on ever more words. */
const MAX_PASSED = 50;

/** Neither what the shell would expand nor a secret can be carried over as text. */
const isOpaque = (word: string): boolean => /[$`]|^~|=~/.test(word) || holdsSecret(word);

/** What a command gets from those before it and around it. */
interface Setting
  extends Pick<ToolCall, "script" | "entry" | "isDefault" | "folder" | "lacks" | "takesFiles"> {
  environment: Map<string, string>;
}

/** Finds the runner calls in a package's test scripts, following scripts that run other scripts. */
export function findToolCalls({ scripts }: Manifest): ToolCall[] {
  const calls: ToolCall[] = [];
  const visited = new Set<string>();
  const visit = (
    script: string,
    outer: Omit<Setting, "script" | "takesFiles">,
    passed: string[] = [],
  ): void => {
    const added = changesRun(passed) ? ` ${commandLine(passed)}` : "";
    if (visited.has(script + added) || passed.length > MAX_PASSED) return;
    visited.add(script + added);
    // A script that gets nothing from its caller can be run by itself.
    const isOwnEntry = outer.environment.size + outer.lacks.length + added.length === 0;
    const entry = isOwnEntry ? script : outer.entry;
    readLine((scripts.get(script) ?? "") + added, { ...outer, script, entry, takesFiles: isOwnEntry });
  };
  const readLine = (line: string, outer: Setting): void => {
    const exported = new Map(outer.environment);
    const setUp = [...outer.lacks];
    let { folder } = outer;
    // As one word, a subshell is read apart, and so its `cd` ends with it.
    const commands = splitCommands(line.replace(/(?<!\$)\( *(cd [^()']*)\)/g, "exec '$1'"));
    for (const words of commands) {
      const after = (count: number): Setting => {
        const environment = new Map(exported);
        const { lacks, forwards } = readLaunch(words.slice(0, count), environment);
        const takesFiles = outer.takesFiles && forwards && folder === "." && words === commands.at(-1);
        return { ...outer, environment, lacks: [...setUp, ...lacks], folder, takesFiles };
      };
      const [first = "", second = ""] = words;
      if (first === "cd" && !isOpaque(second)) folder = posix.join(folder, second, ".");
      else if (/^(?:cd|source|\.|eval|unset)$/.test(first)) setUp.push(`${first} ${second}`);
      else if (first === "export" || (first === "set" && second.includes("=")))
        setUp.push(...readLaunch(words, exported).lacks);
      else if (!RUNS_NOTHING.test(first)) readCommand(words, after);
    }
  };
  const readCommand = (words: readonly string[], after: (count: number) => Setting): void => {
    const { script, folder } = after(0);
    const at = words.findLastIndex((word) => SCRIPT_RUNNER.test(word));
    // In another folder, the scripts are another package's.
    const named = at >= 0 && folder === "." ? calledScripts(words.slice(at)) : [];
    const called = named.filter(([name = ""]) => name !== script && scripts.has(name));
    for (const [name = "", ...passed] of called) visit(name, after(at + 1), passed);
    if (called.length > 0) return;
    const call = readCall(words, after);
    if (call) calls.push(call);
    else {
      // A wrapper may take whole commands as single words.
      const program = words.findIndex((word) => !word.includes("="));
      const quoted = words.slice(program + 1).filter((word) => /^npm:|^[^-\s]\S* /.test(word));
      for (const word of quoted)
        readLine(word.replace(/^npm:/, "yarn "), {
          ...after(words.indexOf(quoted[0] ?? "")),
          takesFiles: false,
        });
    }
  };
  for (const script of ["test", ...scripts.keys()].filter((name) => TEST_SCRIPT.test(name)))
    visit(script, { isDefault: script === "test", environment: new Map(), lacks: [], folder: "." });
  return calls;
}

/** The scripts that a command names, each followed by the words that it is passed. */
function calledScripts([runner, ...words]: readonly string[]): string[][] {
  if (runner === "bun" && words[0] === "test") return [];
  const isName = (word: string): boolean => word !== "run" && !word.startsWith("-");
  if (runner?.includes("-"))
    return words.filter(isName).flatMap((task) => calledScripts(["yarn", ...task.split(" ")]));
  const rest = words.slice(words.findIndex(isName));
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  // npm keeps the flags before `--` for itself.
  return [rest.filter((word, at) => at > end || (at < end && (runner !== "npm" || !word.startsWith("-"))))];
}

/** Whether words would select tests or set them up, unlike `--watch` or `--coverage`. */
function changesRun(words: readonly string[]): boolean {
  return TOOLS.some((tool) => {
    const { flags, selection, lacks } = readArguments(tool, words);
    return flags.length + selection.length + lacks.length > 0;
  });
}

function readCall(words: readonly string[], after: (count: number) => Setting): ToolCall | undefined {
  for (const tool of TOOLS) {
    const at = words.findIndex((word) => tool.program.test(word));
    const rest = words.slice(at + 1);
    if (at < 0 || (tool.testWord !== undefined && !rest.includes(tool.testWord))) continue;
    const program = /^[a-z-]+$/.test(words[at] ?? "") ? (words[at] ?? "") : tool.name;
    if (
      tool.name === "vitest"
        ? /^(?:run|watch|dev)$/.test(rest[0] ?? "")
        : tool.name !== "mocha" && program !== "jest" && rest[0] === "test"
    )
      rest.shift();
    const setting = after(at);
    const { environment, lacks, folder } = setting;
    const read = readArguments(tool, rest);
    const opaque = [...environment]
      .filter(([name, value]) => isOpaque(`${name}=${value}`))
      .map(([name]) => name);
    const isMoved = folder !== ".";
    // The package above has the same call, and narrower.
    if (folder.startsWith("..") && environment.size + lacks.length + read.flags.length === 0)
      return undefined;
    return {
      tool,
      program,
      ...setting,
      ...read,
      selection: isMoved ? read.selection.map((glob) => posix.join(folder, glob)) : read.selection,
      takesFiles: read.takesFiles && setting.takesFiles,
      environment: new Map([...environment].filter(([name]) => !opaque.includes(name))),
      lacks: [...(isMoved ? [`cd ${folder}`] : []), ...lacks, ...opaque, ...read.lacks],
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
