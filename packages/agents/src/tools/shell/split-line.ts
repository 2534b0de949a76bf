// Flattens unbash's syntax tree into the simple commands that a line runs.
import {
  type CommandArgument,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type WordPart,
} from "unbash";

/** One word, with its quotes removed. */
export interface Word {
  text: string;
  /** Whether the shell would expand it, so that its real value is unknown. */
  expands: boolean;
}

/** A program with its arguments. */
export interface SimpleCommand {
  words: Word[];
  /** `<` and `>` with their variants, such as `2>` and `>>`. For a here-document, `<<` and its text. */
  redirects: { operator: string; target: Word }[];
  /** What follows it: `|`, `&&`, `||`, `&` or `;`. */
  next: string;
  /** Names the subshells around it, outermost first, as `/1/3`; a `cd` ends with its subshell. */
  scope: string;
  /** After `!`, its exit status is the opposite of the line's. */
  negated: boolean;
}

type Context = Pick<SimpleCommand, "scope" | "negated">;

/** These stand in the list as one word, since they read or set what the commands after them use. */
const KEYWORDS: Partial<Record<SyntaxNode["type"], string>> = {
  For: "for",
  ArithmeticFor: "for",
  Select: "for",
  Case: "case",
  TestCommand: "[[",
  ArithmeticCommand: "[[",
};
/** An empty command ends these, to take the redirects and the exit status of the whole. */
const BLOCK = /^(?:If|While|For|ArithmeticFor|Select|Case|BraceGroup)$/;

function expands(part: WordPart): boolean {
  if (part.type === "DoubleQuoted" || part.type === "LocaleString") return part.parts.some(expands);
  // In paths such as app/[id]/page.tsx square brackets match nothing, and so stay.
  if (part.type === "Glob") return part.kind !== "bracket";
  return part.type !== "Literal" && part.type !== "SingleQuoted" && part.type !== "AnsiCQuoted";
}

function wordOf(node: CommandArgument | undefined): Word {
  if (!node) return { text: "", expands: false };
  if (node.type === "Word") {
    return { text: node.value, expands: node.text.startsWith("~") || (node.parts ?? []).some(expands) };
  }
  if (node.value.type !== "Word") return { text: node.text, expands: true };
  const value = wordOf(node.value);
  return { ...value, text: `${node.name}${node.append ? "+=" : "="}${value.text}` };
}

function redirectOf(node: Redirection): SimpleCommand["redirects"][number] {
  if (node.type === "HereDoc") return { operator: "<<", target: { text: node.body.text, expands: false } };
  const { descriptor } = node;
  const stream = descriptor?.type === "FileDescriptor" ? descriptor.value : (descriptor?.name ?? "");
  return { operator: stream + node.operator, target: wordOf(node.target) };
}

/** All far above what a model writes in one call. */
const LONGEST_LINE = 256 << 10;
const MAX_OPENINGS = 2000;
/** For each substitution, group or here-document, the parser may scan the rest of the line. */
const MAX_SCANNED = 30 << 20;
const OPENING = /[$<>@?*+!][({[]|<<|\(\s*(?=\()|\{\s*(?=\{)/g;

function isTooMuch(line: string): boolean {
  if (line.length > LONGEST_LINE) return true;
  const openings = line.match(OPENING)?.length ?? 0;
  return openings > MAX_OPENINGS || openings * line.length > MAX_SCANNED;
}

/**
 * The simple commands of a line, in order. It runs nothing, and makes the best of broken syntax. A line that
 * is too long or too deeply nested to parse at once has none.
 */
export function splitLine(line: string): SimpleCommand[] {
  if (isTooMuch(line)) return [];
  const commands: SimpleCommand[] = [];
  const add = (context: Context, words: Word[], redirects: readonly Redirection[] = []): void => {
    commands.push({ ...context, words, redirects: redirects.map(redirectOf), next: ";" });
  };
  const follow = (operator: string | undefined): void => {
    const last = commands.at(-1);
    if (last && operator) last.next = operator === "|&" ? "|" : operator;
  };

  function visit(node: SyntaxNode, context: Context): void {
    if (node.type === "Command") {
      const variables = node.prefix.filter((each) => each.type === "Assignment");
      add(
        context,
        [...variables, ...(node.name ? [node.name] : []), ...node.args].map(wordOf),
        node.redirects,
      );
    } else if (node.type === "Pipeline" || node.type === "AndOr") {
      const negated =
        context.negated ||
        (node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation"));
      node.commands.forEach((command, at) => {
        visit(command, { ...context, negated });
        follow(node.operators[at]);
      });
    } else if (node.type === "Redirected") {
      visit(node.command, context);
      for (const redirect of node.redirects) commands.at(-1)?.redirects.push(redirectOf(redirect));
    } else if (node.type !== "Word") {
      const keyword = KEYWORDS[node.type];
      if (keyword) add(context, [{ text: keyword, expands: false }]);
      const inner =
        node.type === "Subshell" ? { ...context, scope: `${context.scope}/${node.pos}` } : context;
      if (keyword !== "[[") forEachChild(node, (child) => visit(child, inner));
      if (BLOCK.test(node.type)) add(context, []);
      if (node.type === "Statement" && node.background) follow("&");
    }
  }

  visit(parse(line.replaceAll("\r\n", "\n")), { scope: "", negated: false });
  return commands;
}

/**
 * The words of each command in a shell script, without their quotes. Redirects and keywords such as `then`
 * are left out, and variables and globs stay as they are written.
 */
export function splitCommands(script: string): string[][] {
  return splitLine(script)
    .map(({ words }) => words.map(({ text }) => text))
    .filter((words) => words.length > 0);
}
