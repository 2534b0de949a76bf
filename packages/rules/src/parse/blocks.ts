import MarkdownIt, { type Token } from "markdown-it";
import type { CodeBlock } from "../rule-text.js";

interface Lines {
  line: number;
  endLine: number;
}

/** A Markdown block, reduced to what tells rules apart. A table's rows are the items of a list. */
export type Block = Lines &
  (
    | { kind: "heading"; level: number; text: string }
    | { kind: "paragraph"; text: string; isBold: boolean }
    | ({ kind: "code" } & CodeBlock)
    | { kind: "list"; items: Item[] }
  );

/** An entry of a list. */
export interface Item extends Lines {
  blocks: Block[];
}

/** A file's blocks, and what else reading them turned up. */
interface Outline {
  blocks: Block[];
  /** What follows each `@` outside code. */
  mentions: string[];
  /** The line of a fence that is never closed. */
  unclosedFence?: number;
}

const MENTION = /(?<=^|[\s(])@((?:\\ |[^\s@()`])+)/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** Stars and underscores that Markdown takes for emphasis also occur in globs and in `__init__`. */
function isLiteralMarkup(tokens: Token[], at: number): boolean {
  const inner = tokens[at + 1]?.content ?? "";
  const before = tokens[at - 1]?.content ?? "";
  return /[^\s(["'—–]$/.test(before) && /^[./]/.test(inner)
    ? true
    : tokens[at]?.markup === "__" && /^[a-z_]+$/.test(inner);
}

function inlineText(tokens: Token[]): string {
  const closers: string[] = [];
  const parts = tokens.map((token, at) => {
    if (token.type === "code_inline") return token.markup + token.content + token.markup;
    if (token.type.endsWith("break")) return " ";
    if (token.type === "image") return "";
    if (token.type === "html_inline")
      return /^<(?:!--|br\b|\/?(?:b|i|u|em|strong)>)/.test(token.content) ? " " : token.content;
    if (token.nesting === -1) return closers.pop() ?? "";
    if (token.nesting === 0) return token.content;
    if (token.type === "link_open") {
      // An agent can open a file of the repository; a web address only costs tokens.
      const target = String(token.attrGet("href") ?? "");
      const isNamed = target.endsWith(tokens[at + 1]?.content ?? "");
      closers.push(/^(?:[a-z]+:|#|$)/.test(target) || isNamed ? "" : ` (${target})`);
      return "";
    }
    const markup = token.markup === "~~" || isLiteralMarkup(tokens, at) ? token.markup : "";
    closers.push(markup);
    return markup;
  });
  return parts.join("").replace(/\s+/g, " ").trim();
}

/** Walks markdown-it's flat list of tokens. */
class Reader {
  readonly #tokens: Token[];
  readonly #offset: number;
  readonly #outline: Outline;
  #at = 0;

  constructor(text: string, offset: number, outline: Outline, html: boolean) {
    // People who do not write Markdown indent for looks, and paste bullets from a word processor.
    const parser = new MarkdownIt({ html }).disable("code");
    this.#tokens = parser.parse(text.replace(/^([ \t]*)[•◦▪‣・][ \t]*/gm, "$1- "), {});
    this.#offset = offset;
    this.#outline = outline;
  }

  /** Reads up to the token that closes the enclosing block. */
  blocks(): Block[] {
    const blocks: Block[] = [];
    for (let token = this.#next(); token && token.nesting !== -1; token = this.#next()) {
      for (const block of this.#block(token)) blocks.push(block);
    }
    return blocks;
  }

  #next(): Token | undefined {
    return this.#tokens[this.#at++];
  }

  #lines({ map }: Token): Lines {
    return { line: this.#offset + (map?.[0] ?? 0) + 1, endLine: this.#offset + (map?.[1] ?? 0) };
  }

  /** Reads an inline token and the token that closes it. */
  #inline(): { text: string; isBold: boolean } {
    const children = (this.#next()?.children ?? []).filter(({ type, content }) => type !== "text" || content);
    this.#next();
    for (const { type, content } of children) {
      if (type !== "text") continue;
      for (const [, target = ""] of content.matchAll(MENTION)) {
        this.#outline.mentions.push(target.replaceAll("\\ ", " ").replace(/[.,;:!?。，]+$/, ""));
      }
    }
    const closing = children.findIndex(({ type }) => type === "strong_close");
    const isBold =
      children[0]?.type === "strong_open" &&
      children.slice(closing + 1).every(({ content }) => content === ":");
    return { text: inlineText(children), isBold };
  }

  #block(token: Token): Block[] {
    const lines = this.#lines(token);
    switch (token.type) {
      case "heading_open":
        return [{ kind: "heading", level: Number(token.tag[1]), text: this.#inline().text, ...lines }];
      case "paragraph_open":
        return [{ kind: "paragraph", ...this.#inline(), ...lines }];
      case "fence":
        return [this.#fence(token, lines)];
      case "bullet_list_open":
      case "ordered_list_open":
        return [{ kind: "list", items: this.#items(), ...lines }];
      case "table_open":
        return [{ kind: "list", items: this.#rows(), ...lines }];
      case "html_block": {
        // Tags such as <details> and <important> wrap ordinary Markdown.
        const blank = (tag: string): string => tag.replace(/[^\n]/g, "");
        const inner = token.content
          .replace(COMMENT, blank)
          .replace(/`[^`\n]*`|<\/?[a-z][^<>]*>/gi, (found) => (found.startsWith("`") ? found : blank(found)));
        return inner.trim() ? new Reader(inner, lines.line - 1, this.#outline, false).blocks() : [];
      }
      default:
        return token.nesting === 1 ? this.blocks() : [];
    }
  }

  #fence({ content, info, level }: Token, lines: Lines): Block {
    const contentLines = content.split("\n").length - (content.endsWith("\n") || !content ? 1 : 0);
    if (level === 0 && lines.endLine - lines.line === contentLines)
      this.#outline.unclosedFence ??= lines.line;
    const language = (/^[\w+#-]*/.exec(info.trim())?.[0] ?? "").toLowerCase();
    return {
      kind: "code",
      language,
      code: content.replace(/(?<![ \t])[ \t]+$/gm, "").replace(/^\n+|(?<!\n)\n+$/g, ""),
      ...lines,
    };
  }

  #items(): Item[] {
    const items: Item[] = [];
    for (let token = this.#next(); token?.nesting === 1; token = this.#next()) {
      const blocks = this.blocks();
      const { line } = this.#lines(token);
      const last = blocks.at(-1);
      const end = last?.kind === "list" ? last.items.at(-1) : last;
      items.push({ blocks, line, endLine: end?.endLine ?? line });
    }
    return items;
  }

  /** A row says little without its column names, so a cell is given with its own. */
  #rows(): Item[] {
    const rows: { cells: string[]; lines: Lines }[] = [];
    for (let token = this.#next(); token && token.type !== "table_close"; token = this.#next()) {
      if (token.type === "tr_open") rows.push({ cells: [], lines: this.#lines(token) });
      if (/^t[hd]_open$/.test(token.type)) rows.at(-1)?.cells.push(this.#inline().text);
    }
    const names = rows[0]?.cells ?? [];
    return rows.slice(1).map(({ cells, lines }) => {
      const named = cells.map((cell, column) => (cell && names[column] ? `${names[column]}: ${cell}` : cell));
      const text = named.filter(Boolean).join("; ");
      return { blocks: [{ kind: "paragraph", text, isBold: false, ...lines }], ...lines };
    });
  }
}

/** Parses Markdown with `\n` line ends. */
export function readOutline(text: string): Outline {
  const outline: Outline = { blocks: [], mentions: [] };
  outline.blocks = new Reader(text, 0, outline, true).blocks();
  return outline;
}
