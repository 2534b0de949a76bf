import { posix } from "node:path";
import { type SimpleCommand, splitLine, type Word } from "./split-line.js";

/** A simple command without the variables and wrappers in front of its program. */
export interface Step extends Pick<SimpleCommand, "redirects" | "next" | "negated"> {
  /** Without its folder or a Windows extension; empty when the command only sets variables or redirects. */
  program: string;
  args: Word[];
  /** The variables and wrappers that were taken off. */
  prefix: Word[];
  /** Where it runs, relative to where the line began; undefined after a `cd` that cannot be followed. */
  folder: string | undefined;
}

const VARIABLE = /^[A-Za-z_]\w*\+?=/;
const SHELL = /^(?:ba|z|da|k)?sh$/;
const MAX_NESTING = 3;
/** Every later path is joined to the folder, so an endless run of `cd` must not let it grow. */
const LONGEST_FOLDER = 512;

/** Programs that only start another, with those of their options that take a value. */
const WRAPPERS = new Map([
  ["sudo", ["-u", "-g"]],
  ["env", ["-u"]],
  ["cross-env", []],
  ["time", ["-f", "-o"]],
  ["timeout", ["-s", "-k"]],
  ["nice", ["-n"]],
  ["nohup", []],
  ["exec", []],
  ["stdbuf", []],
  ["xvfb-run", ["-s"]],
]);

/** The names of the variables and wrappers in front of a step's program, without any value. */
export function prefixNames({ prefix }: Step): string[] {
  return prefix.flatMap(
    ({ text }) => VARIABLE.exec(text)?.[0] ?? (WRAPPERS.has(programName(text)) ? programName(text) : []),
  );
}

/** A program's bare name. */
export function programName(word: string): string {
  return word
    .slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1)
    .replace(/\.(?:exe|cmd|bat)$/i, "");
}

/** A path as seen from where the line began; undefined when only the shell could tell. */
export function locate(word: Word, folder: string | undefined): string | undefined {
  if (word.expands || word.text === "" || word.text === "-") return undefined;
  if (/^(?:\/|[a-z]:[\\/])/i.test(word.text)) return word.text;
  return folder === undefined ? undefined : posix.join(folder, word.text);
}

function programIndex(words: Word[]): number {
  let at = 0;
  for (;;) {
    const text = words[at]?.text ?? "";
    const valued = WRAPPERS.get(programName(text));
    if (!valued && !VARIABLE.test(text)) return at;
    at++;
    if (!valued) continue;
    while (words[at]?.text.startsWith("-")) at += valued.includes(words[at]?.text ?? "") ? 2 : 1;
    if (programName(text) === "timeout") at++;
  }
}

function toSteps(commands: SimpleCommand[], start: string | undefined, nesting: number): Step[] {
  const folders = new Map([["", start]]);
  const folderOf = (scope: string): string | undefined =>
    folders.has(scope) ? folders.get(scope) : folderOf(scope.slice(0, scope.lastIndexOf("/")));

  return commands.flatMap(({ words, redirects, next, scope, negated }): Step[] => {
    const at = programIndex(words);
    const program = programName(words[at]?.text ?? "");
    const args = words.slice(at + 1);
    const prefix = words.slice(0, at);
    const folder = folderOf(scope);
    if (program === "cd" || program === "pushd" || program === "popd") {
      const target = args.find(({ text }) => !/^-[LP-]$/.test(text));
      const entered = target && locate(target, folder);
      folders.set(scope, entered && entered.length <= LONGEST_FOLDER ? entered : undefined);
    }
    const scriptAt = SHELL.test(program) ? args.findIndex(({ text }) => /^-[a-z]*c$/.test(text)) : -1;
    const script = scriptAt < 0 ? undefined : args[scriptAt + 1];
    if (!script || nesting >= MAX_NESTING)
      return [{ program, args, prefix, redirects, next, folder, negated }];
    const inner = toSteps(splitLine(script.text), folder, nesting + 1);
    return inner.map((step, position) => ({
      ...step,
      prefix: [...prefix, ...step.prefix],
      redirects: [...step.redirects, ...redirects],
      next: position === inner.length - 1 ? next : step.next,
      negated: step.negated || negated,
    }));
  });
}

/** The steps of a command line, or of a program and its arguments. `sh -c` is looked into. */
export function readSteps(command: string | readonly string[], folder = "."): Step[] {
  if (typeof command === "string") return toSteps(splitLine(command), folder, 0);
  const words = command.map((text) => ({ text, expands: false }));
  return toSteps([{ words, redirects: [], next: ";", scope: "", negated: false }], folder, 0);
}

/** Whether the step prints nothing and is of no interest in itself, as `cd` and `export`. */
export function isSetUp({ program }: Step): boolean {
  return /^(?:|cd|export|set|unset|source|\.|true|:)$/.test(program);
}

/** Whether the redirect sends standard output to a file. */
export function takesOutput(operator: string): boolean {
  return /^[1&]?(?:>|>>|>\|)$/.test(operator);
}
