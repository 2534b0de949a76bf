// jsonc-parser's own `modify` reformats neighbouring lines and drops comments beside what it removes. Here
// the library only locates things, and each removal is the exact inverse of an insertion.
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { type Memo, Uneditable } from "./editor.js";
import { lineEndOf, splice } from "./lines.js";

/** Keys and list positions, from the top. */
export type JsonPath = (string | number)[];

const endOf = (node: Node): number => node.offset + node.length;

function skipTrivia(text: string, from: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return scanner.getTokenOffset();
}

const skipSpaceBack = (text: string, from: number): number => text.slice(0, from).trimEnd().length;

/** Whether a `//` comment ends at the offset. Only the parser can tell one from a URL in a string. */
function endsLineComment(text: string, offset: number): boolean {
  let ends = false;
  visit(text, {
    onComment(start, length) {
      ends ||= text.startsWith("//", start) && start < offset && offset <= start + length;
    },
  });
  return ends;
}

/** One edit looks many things up in the same text, and a client's own file can run to megabytes. */
let latest: { text: string; root: Node | undefined } | undefined;

function parse(text: string): Node | undefined {
  if (latest?.text === text) return latest.root;
  latest = undefined;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split(/\r\n|\n|\r/).length;
    const problem = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw new Uneditable(`is not valid JSON (line ${line}: ${problem.toLowerCase()})`);
  }
  if (root && root.type !== "object") throw new Uneditable("does not hold a JSON object");
  latest = { text, root };
  return root;
}

function find(text: string, path: JsonPath): Node | undefined {
  let node = parse(text);
  for (const step of path) {
    if (typeof step === "number") node = node?.type === "array" ? node.children?.[step] : undefined;
    else {
      // Of two equal keys, the clients' parsers keep the last.
      const members = node?.type === "object" ? node.children : undefined;
      node = members?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
    }
  }
  return node;
}

/** The value at a path, if any. */
export function valueAt(text: string, path: JsonPath): unknown {
  const node = find(text, path);
  return node && JSON.parse(JSON.stringify(getNodeValue(node)));
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
  return text.slice(start, offset).match(/^[ \t]*/)?.[0] ?? "";
}

const indentUnitOf = (text: string): string => text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";

function print(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll("\n", lineEndOf(text) + indent);
}

function append(text: string, path: JsonPath, key: string | undefined, value: unknown, memo: Memo): string {
  const parent = find(text, path);
  if (!parent || parent.type !== (key === undefined ? "array" : "object")) {
    throw new Uneditable(
      `has a "${path.join(".")}" that is not ${key === undefined ? "a list" : "an object"}`,
    );
  }
  const eol = lineEndOf(text);
  const close = endOf(parent) - 1;
  const at = skipSpaceBack(text, close);
  const tail = text.slice(at, close);
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const outer = indentAt(text, parent.offset);
  const last = parent.children?.at(-1);
  if (!last) {
    memo.notes[`empty ${JSON.stringify(path)}`] = tail;
    const indent = outer + indentUnitOf(text);
    return splice(
      text,
      { start: at, end: close },
      eol + indent + label + print(text, value, indent) + eol + outer,
    );
  }
  const indent = indentAt(text, last.offset);
  const member = /[\r\n]/.test(text.slice(parent.offset, last.offset) + text.slice(endOf(last), close))
    ? eol + indent + label + print(text, value, indent)
    : ` ${label}${JSON.stringify(value)}`;
  if (text[skipTrivia(text, endOf(last))] === ",") return splice(text, { start: at, end: at }, `${member},`);
  return splice(text, { start: endOf(last), end: at }, `,${text.slice(endOf(last), at)}${member}`);
}

/** Adds `value` under a new key, or with `undefined` at the end of a list, making the parents that are missing. */
export function insert(
  text: string,
  path: string[],
  key: string | undefined,
  value: unknown,
  memo: Memo,
): string {
  if (find(text, path)) return append(text, path, key, value, memo);
  const name = path.at(-1);
  if (name !== undefined) {
    return insert(text, path.slice(0, -1), name, key === undefined ? [value] : { [key]: value }, memo);
  }
  const eol = lineEndOf(text);
  memo.notes.root = `${/[^\r\n]$/.test(text) ? eol : ""}{}${eol}`;
  return append(text + memo.notes.root, path, key, value, memo);
}

/** Replaces the value at a path that exists. */
export function replace(text: string, path: JsonPath, value: unknown): string {
  const node = find(text, path);
  if (!node) return text;
  return splice(
    text,
    { start: node.offset, end: endOf(node) },
    print(text, value, indentAt(text, node.offset)),
  );
}

function cut(text: string, node: Node): string {
  const member = node.parent?.type === "property" ? node.parent : node;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const commaAfter = skipTrivia(text, endOf(member));
  const hasCommaAfter = text[commaAfter] === ",";
  const rest = hasCommaAfter ? splice(text, { start: commaAfter, end: commaAfter + 1 }) : text;
  const start = skipSpaceBack(text, member.offset);
  // What follows on the member's line must not move up into a comment.
  const keepsBreak = /[\r\n]/.test(text.slice(start, member.offset)) && endsLineComment(text, start);
  const isFollowed = !/^[ \t]*[\r\n]/.test(rest.slice(endOf(member)));
  const without = splice(rest, {
    start: keepsBreak && isFollowed ? member.offset : start,
    end: endOf(member),
  });
  if (hasCommaAfter || !previous) return without;
  const commaBefore = skipTrivia(text, endOf(previous));
  return splice(without, { start: commaBefore, end: commaBefore + 1 });
}

/** Removes the value at a path, and each parent that was only there to hold it. */
export function remove(text: string, path: JsonPath, memo: Memo): string {
  const node = find(text, path);
  if (!node) return text;
  const result = cut(text, node);
  const parentPath = path.slice(0, -1);
  const parent = find(result, parentPath);
  if (!parent || parent.children?.length) return result;
  const close = endOf(parent) - 1;
  const at = skipSpaceBack(result, close);
  const tail = memo.notes[`empty ${JSON.stringify(parentPath)}`];
  if (tail === undefined && parentPath.length > 0) {
    return at === parent.offset + 1 ? remove(result, parentPath, memo) : result;
  }
  const restored =
    endsLineComment(result, at) && !/[\r\n]/.test(tail ?? "")
      ? result
      : splice(result, { start: at, end: close }, tail ?? "");
  if (parentPath.length > 0) return restored;
  if (!memo.existed && restored.trim() === "{}") return "";
  const { root } = memo.notes;
  return root && restored.endsWith(root) ? restored.slice(0, -root.length) : restored;
}
