import type { SyntaxNode } from "@firstread/syntax/internal";
import {
  anyOf,
  type Construct,
  commentStarting,
  escaped,
  type Hit,
  importOf,
  nodesWhere,
} from "./construct.js";
import { ancestor, placesOf, splitCode, type Token, tokensOf } from "./nodes.js";

const COMMENT_MARK = /^(?:\/\/+|\/\*+|#+(?![[!]|include|define|pragma|if))\s*/;
const DIRECTIVE =
  /^(?:@ts-|eslint-|biome-ignore|prettier-ignore|noqa|nolint|type: ?ignore|pylint:|rubocop:|TODO|FIXME|HACK|XXX)/;
/** Methods that rules name without their receiver. */
const METHODS = /^(?:unwrap|expect|clone|then|only|skip)$/;
const PLACEHOLDER = /["'`]|\.\.\.|…|<\w+>|\*/;

/** Whether a name is unlike the words that any code has. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z_]|^[A-Z]./.test(name);

/** A name with dashes is a package's, or a style class. */
function styleClass(name: string): Construct {
  const isInClasses = (node: SyntaxNode): boolean =>
    ancestor(node, ({ type, text }) => type === "jsx_attribute" && text.startsWith("class")) !== undefined;
  return nodesWhere(
    new RegExp(escaped(name)),
    (node) => node.type === "string_fragment" && node.text.split(/\s+/).includes(name) && isInClasses(node),
  );
}

/** Undefined where the words are something else: a definition, a variable or a key of that name. */
function judge(tokens: Token[], at: number, words: string[], isWanted: boolean): boolean | undefined {
  const [first = ""] = words;
  const node = tokens[at]?.node;
  const [before, receiver] = [tokens[at - 1]?.text, tokens[at - 2]?.text ?? ""];
  if (!node || !/^[\p{L}_$]/u.test(first)) return true;
  if (isWanted && (words.length > 1 || isDistinctive(first))) return true;
  if (node.field === "name" && /definition|declarat|_item$|^method$|signature/.test(node.parent?.type ?? ""))
    return undefined;
  const isMember = before === "." && receiver !== "." && !/^(?:window|globalThis|global)$/.test(receiver);
  if (words.length > 1 && words[1] !== "(") return !isMember;
  const next = tokens[at + 1]?.text ?? "";
  const isCalled = /^[(!]$/.test(next) || node.field === "method";
  if (isMember) return METHODS.test(first) || /[a-z][A-Z]/.test(first) || (isWanted && isCalled);
  const isKeyword = node.children.length === 0 && !/identifier|name|constant|symbol/.test(node.type);
  const isUsed =
    isWanted && (/^[.[<:=]$/.test(next) || /type|module|package/.test(`${node.type} ${node.parent?.type}`));
  return isKeyword || isCalled || isUsed || (isDistinctive(first) && node.field !== "key") ? true : undefined;
}

/** Arguments in a rule are examples, but for those that make its point: `shell=True`, `%w` or an inner call. */
function essentialsOf(args: string): string[] {
  const code = args.replace(/(["'`]).*?\1/g, '""');
  return [
    ...(code.match(/\w+\s*[=:]\s*(?:[Tt]rue|[Ff]alse|None|null|nil)\b|[\w.]+\(|\b\w+=(?![=>])/g) ?? []),
    ...(args.match(/%w/) ?? []),
  ].map((each) => each.replace(/\s/g, ""));
}

function callText(node: SyntaxNode): string {
  const call = ancestor(node, ({ type }) =>
    /call|invocation|new_expression|creation|annotation|^attribute_item$/.test(type),
  );
  return (call ?? node).text.replace(/\s/g, "");
}

/**
 * What a rule's code span stands for. Undefined for one that could match by chance. What `isWanted` is
 * matched more freely, since a wrong match accuses nobody.
 */
export function constructOf(span: string, isWanted = false): Construct | undefined {
  const comment = span.replace(COMMENT_MARK, "");
  if (comment !== span || DIRECTIVE.test(span))
    return commentStarting(comment.replace(/[:[<(].*[\]>)]$|\s*\*\/$|(?<=:) *(?:\.\.\.|…)/, ""));
  if (/^(?:@?[a-z][\w.]*[-/]|[@~]\/)[\w./-]+\**$/.test(span))
    return span.includes("/") ? importOf(span) : anyOf(importOf(span), styleClass(span));
  // Translation helpers have the shortest names.
  if (isWanted && /^[_t]\(/.test(span))
    return nodesWhere(/[_t]\(/, ({ type, text }) => /call/.test(type) && text.startsWith(span.slice(0, 2)));
  const [, head = span, args] = /^(.*?[\w!>]\()(.*)\)\]?;?$/.exec(span) ?? [];
  const whole = head
    .replace(/^\$\{|[;:]$/, "")
    .replace(/^(?:(?:const|let|var) )?[\w, ]+ :?= (?:await )?(?=[\w.]+\()/, "");
  // `Class#method` and `Result<T>` stand for their uses.
  const code = isWanted
    ? (whole
        .replace(/^\w*#(?=\w)/, "")
        .split(/(?<=\w)[<[]/)[0]
        ?.split(PLACEHOLDER)[0] ?? "")
    : whole.replace(/(?<=\.)\*$/, "");
  const words = splitCode(code);
  const longest = words.reduce((best, word) => (word.length > best.length ? word : best), "");
  const isOperator = /^(?:[=!]==?|\?\?|!!|:=|\|\|)$/.test(code);
  if (PLACEHOLDER.test(code) || (longest.length < 2 && !isOperator) || words.length > 12) return undefined;
  if (isOperator)
    return nodesWhere(
      new RegExp(escaped(code)),
      ({ type, parent }) => type === code && !(/^[=!]=$/.test(code) && /\bnull\b/.test(parent?.text ?? "")),
      code.includes("==") || code === "!=" ? { families: ["javascript", "php"] } : {},
    );
  const essentials = essentialsOf(args ?? "");
  // In `raise ... from err`, what follows the gap is the point.
  const sequel = args === undefined ? /(?:\.\.\.|…) ([a-z]+)\b/.exec(span)?.[1] : undefined;
  // `getenv("HOME")` is not every `getenv`.
  const literal = /["']([\w./-]*\w)["']/.exec(args ?? "")?.[1];
  const imports = /^[\w.:\\]+$/.test(span) ? importOf(span) : undefined;
  return {
    hint: new RegExp(escaped(longest)),
    find(nodes) {
      const tokens = tokensOf(nodes);
      const hits = placesOf(words[0] ?? "", tokens).flatMap((at): Hit[] => {
        const { node } = tokens[at] as Token;
        const isSure = words.every((word, step) => tokens[at + step]?.text === word)
          ? judge(tokens, at, words, isWanted)
          : undefined;
        if (sequel && !node.parent?.text.includes(` ${sequel} `)) return [];
        if (isSure === undefined || !essentials.every((each) => callText(node).includes(each))) return [];
        return [{ node, isSure: isSure && (isWanted || !literal || callText(node).includes(literal)) }];
      });
      return [
        ...hits,
        ...(imports?.find(nodes) ?? []).filter(
          ({ node }) => !hits.some((hit) => hit.isSure && hit.node.line === node.line),
        ),
      ];
    },
  };
}

/** Whatever any of the code spans stands for. */
export function anySnippet(...spans: string[]): Construct {
  return anyOf(...spans.map((span) => constructOf(span)));
}
