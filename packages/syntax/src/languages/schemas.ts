import { type LanguageSupport, withoutGrammar } from "../language.js";
import { blank } from "../source-text.js";
import { endOfBrackets, type TextFacts } from "../text-facts.js";

/** A language of named blocks in braces. */
interface BlockSyntax {
  /** Comments and strings. */
  opaque: RegExp;
  /** Up to a block's `{`, with the groups `keyword` and `name`. */
  block: RegExp;
  /** A member of a block, with the group `name`, and `rpc` if it can be called. */
  member: RegExp;
  /** Told of each block, whose text is as written. */
  onBlock?(out: TextFacts, block: { keyword: string; name: string; start: number; text: string }): void;
}

const SCALAR = /^(?:String|Int|BigInt|Float|Decimal|Boolean|DateTime|Json|Bytes|ID)$/;
const MAX_NESTING = 8;

function readBlocks(
  out: TextFacts,
  syntax: BlockSyntax,
  code: string,
  offset: number,
  path: string[],
): string {
  let rest = "";
  for (const { 0: head, groups: { keyword = "", name = "" } = {}, index } of code.matchAll(syntax.block)) {
    if (index < rest.length || path.length > MAX_NESTING) continue;
    const [open, start] = [index + head.length, offset + index];
    const end = endOfBrackets(code, open - 1);
    const isOperation = /^(?:query|mutation|subscription|fragment)$/.test(keyword);
    out.define(name, isOperation ? "function" : "class", start, offset + end, path.join("."));
    syntax.onBlock?.(out, { keyword, name, start, text: out.text.slice(start, offset + end) });
    const body = readBlocks(out, syntax, code.slice(open, end), offset + open, [...path, name]);
    const flat = body.replace(/\([^()]*\)/g, (list) => `(${blank(list.slice(1))}`);
    for (const { 0: member, groups, index: at } of isOperation ? [] : flat.matchAll(syntax.member)) {
      const where = offset + open + at + member.length - 1;
      const kind = groups?.rpc ? "method" : "constant";
      out.define(groups?.name ?? "", kind, where, where + 1, [...path, name].join("."));
    }
    rest += code.slice(rest.length, index) + blank(code.slice(index, end));
  }
  return rest + code.slice(rest.length);
}

function blockLanguage(syntax: BlockSyntax, readMore?: (out: TextFacts) => void): LanguageSupport {
  return withoutGrammar((out) => {
    const code = out.text.replace(syntax.opaque, blank);
    readBlocks(out, syntax, code, 0, []);
    const defined = new Set(out.facts.symbols.map(({ name, startLine }) => `${name} ${startLine}`));
    for (const { 0: name, index } of code.matchAll(/(?<![\w@])[A-Z]\w*[a-z]\w*/g))
      if (!SCALAR.test(name) && !defined.has(`${name} ${out.lineOf(index)}`)) out.refer(name, "type", index);
    readMore?.(out);
  });
}

/** Prisma's models, enums and their fields. */
export const prisma = blockLanguage({
  opaque: /"[^"\n]*"|\/\/.*/g,
  block: /\b(?<keyword>model|enum|type|view)[ \t]+(?<name>\w+)[ \t]*\{/g,
  member: /^[ \t]*(?<name>[A-Za-z]\w*)/gm,
  onBlock(out, { keyword, name, start, text }) {
    if (keyword !== "model") return;
    const table = /@@map\(\s*(?:name:\s*)?"(\w+)"/.exec(text)?.[1];
    for (const known of new Set([name, table ?? name])) out.declareKey("model", known, start);
    out.useKey("table", table ?? name, start);
  },
});

/** GraphQL's types, fields, operations and fragments. */
export const graphql = blockLanguage({
  opaque: /"""[\s\S]*?(?:"""|$)|"[^"\n]*"|#.*/g,
  block:
    /\b(?<keyword>type|input|interface|enum|query|mutation|subscription|fragment)[ \t]+(?<name>\w+)[^{}]{0,1000}\{/g,
  member: /(?<![\w@$])(?<name>[A-Za-z_]\w*(?=[ \t]*[:(])|(?=[A-Z])(?<=^[ \t]*)[A-Z][A-Z\d_]*$)(?<rpc>\()?/gm,
});

/** Protocol Buffers: messages, enums, services and imports. */
export const protobuf = blockLanguage(
  {
    opaque: /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
    block: /\b(?<keyword>message|enum|service)\s+(?<name>\w+)\s*\{/g,
    member: /(?<rpc>\brpc\s+)?\b(?<name>\w+)\b(?=\s*=\s*-?\d|(?<=\brpc\s+\w+)\s*\()/g,
  },
  (out) => {
    for (const { 1: path = "", index } of out.text.matchAll(/^import\s+(?:public\s+|weak\s+)?"([^"\n]+)"/gm))
      out.addImport(path, index);
    const namespace = /^package\s+([\w.]+)/m.exec(out.text)?.[1];
    if (namespace) out.facts.namespace = namespace;
  },
);
