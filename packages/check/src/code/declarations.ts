import type { CodeSymbol, FileFacts, FileRole } from "@firstread/contracts";

/** Something that a file gives a name. */
export interface Declaration {
  name: string;
  line: number;
  /** In words for a message. */
  what: CodeSymbol["kind"] | "field";
  /** The definition itself, if the parser knows it. */
  symbol?: CodeSymbol;
  /** The class or type that it is in. */
  owner?: string;
}

const LONGEST_LINE = 300;
const MODIFIERS =
  "(?:@\\w+(?:\\([^)]*\\))? +)*(?:(?:public|private|protected|internal|fileprivate|static|readonly|final|const|let|var|val|case|pub|late|lateinit|override|abstract|weak|lazy|open|declare)(?:\\(\\w+\\))? +)*";

/** How a line directly inside a class, struct, enum or type declares a field or a member. */
const FIELDS: [files: RegExp, line: RegExp][] = [
  [/\.go$/, /^\s+([A-Za-z]\w*)\s+[\w*[]/],
  [
    /\.(?:rb|exs?)$/,
    /^\s*(?:attr_\w+|scope|has_many|has_one|belongs_to|embeds_\w+|attribute|field|enum|alias_method)[ (]+:(\w+)/,
  ],
  [/\.php$/, new RegExp(`^\\s*(?=\\w)${MODIFIERS}(?:[?\\w|\\\\]+ )??\\$?(\\w+)\\s*[=;]`)],
  [
    /\.(?:java|cs|dart)$/,
    new RegExp(`^\\s*${MODIFIERS}(?:[\\w.]+(?:<.*>)?[?[\\]]* )?(\\w+)\\s*(?:[=;,{]|$)`),
  ],
  [
    /\.(?:[cm]?[jt]sx?|py|kt|swift|rs|vue|svelte)$/,
    new RegExp(`^\\s*${MODIFIERS}(\\w+)[?!]?\\s*(?:[:=;,]|$)`),
  ],
];

/** Declarations that need no parser to be seen. */
const BY_LINE: [files: RegExp, what: Declaration["what"], line: RegExp][] = [
  [/\.prisma$/, "field", /^\s+(\w+)\s+[A-Z]/],
  [/\.proto$/, "field", /^\s+(?:(?:optional|repeated) )?(?:[\w.<>, ]+ )?(\w+) = \d/],
  [/\.(?:graphql|gql)$/, "field", /^\s+(\w+)(?:\(.*\))?: /],
  [/(?:^|\/)schema\.rb$/, "field", /^\s+t\.(?!index)\w+ "(\w+)"/],
  [/\.exs?$/, "field", /^\s*(?:field|attr|slot|has_many|has_one|belongs_to|embeds_\w+)[ (]+:(\w+)/],
  [/\.py$/, "field", /^\s+self\.(\w+)(?:: [^=]+)? = /],
  [/\.py$/, "constant", /^(\w+)(?:: [^=]+)? = /],
  [/\.(?:[cm]?[jt]sx?)$/, "constant", /^export (?:const|let|var) (\w+)/],
];
/** For a language that has no parser. */
const KEYWORD =
  /^\s*(?:[\w@]+ )*?(?:(def|defp|defmacro|func|fun|fn|function|sub)|class|struct|enum|protocol|trait|mixin)\s+(\w+)/;
const RESERVED =
  /^(?:else|end|pass|return|break|continue|default|try|finally|do|private|public|protected|true|false|null|nil)$/;

/** A file's definitions and fields, in source order. */
export function declarationsIn(source: {
  path: string;
  role: FileRole;
  facts: FileFacts | undefined;
  lines: string[];
}): Declaration[] {
  const { path, facts } = source;
  const symbols = facts?.symbols ?? [];
  const lines = source.lines;
  const found = symbols.map((symbol): Declaration => {
    // The range starts at a decorator.
    const head = lines.slice(symbol.startLine - 1, Math.min(symbol.endLine, symbol.startLine + 30));
    const line =
      symbol.startLine +
      Math.max(
        0,
        head.findIndex((text) => text.includes(symbol.name) && !/^\s*@\S+$/.test(text)),
      );
    return { name: symbol.name, line, what: symbol.kind, symbol, owner: symbol.container?.split(".").at(-1) };
  });
  const taken = new Set(found.map(({ line }) => line));
  const around: CodeSymbol[] = [];
  for (const symbol of symbols)
    for (let line = symbol.startLine; line <= symbol.endLine; line++) around[line] = symbol;
  /** The indentation of a class's own members; a deeper line belongs to one of them. */
  const depths = new Map<CodeSymbol, number>();
  const field = FIELDS.find(([files]) => files.test(path))?.[1];
  const byLine = BY_LINE.filter(([files]) => files.test(path));
  for (const [at, text] of lines.entries()) {
    const line = at + 1;
    if (taken.has(line) || text.length > LONGEST_LINE || !text.trim()) continue;
    const outer = around[line];
    const add = (name: string | undefined, what: Declaration["what"]): boolean =>
      name !== undefined &&
      !RESERVED.test(name) &&
      found.push({ name, line, what, owner: outer?.kind === "method" ? outer.container : outer?.name }) > 0;
    if (byLine.some(([, what, pattern]) => add(pattern.exec(text)?.[1], what))) continue;
    if (field && outer && /^(?:class|type|module)$/.test(outer.kind) && line > outer.startLine) {
      const depth = text.search(/\S/);
      if (!depths.has(outer) && depth > (lines[outer.startLine - 1]?.search(/\S/) ?? 0))
        depths.set(outer, depth);
      if (depth === depths.get(outer) || outer.kind === "type") add(field.exec(text)?.[1], "field");
    } else if (!facts && source.role === "source") {
      const [, isFunction, name] = KEYWORD.exec(text) ?? [];
      add(name, isFunction ? "function" : "class");
    }
  }
  return found.sort((first, second) => first.line - second.line);
}
