/** A module or function, with the attributes that bear on it. */
export interface Item {
  kind: "file module" | "inline module" | "function";
  name: string;
  /** Its own, as written. */
  attributes: string[];
  /** The inline modules around it, outermost first. */
  parents: Item[];
}

// Comments and literals are matched only to be passed over, since they may hold braces.
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|\br(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\.)'|#!?\[(?:[^\]"]|"[^"]*")*\]|\b(mod|fn)\s+(?:r#)?(\w+)\s*([;{])?|[{};]/g;

/**
 * A file's modules and functions, and the attributes of the file itself. It reads tokens, not a syntax tree,
 * as many `mod` lines stand inside macros.
 */
export function readItems(source: string): { items: Item[]; attributes: string[] } {
  const file = { items: [] as Item[], attributes: [] as string[] };
  const blocks: (Item | undefined)[] = [];
  let attributes: string[] = [];
  for (const [token, , keyword, name, end] of source.matchAll(TOKEN)) {
    if (token.startsWith("#![")) (blocks.length === 0 ? file : blocks.at(-1))?.attributes.push(token);
    else if (token.startsWith("#[")) attributes.push(token);
    else if (name !== undefined || /^[{};]$/.test(token)) {
      let item: Item | undefined;
      if (name !== undefined) {
        const kind = keyword === "fn" ? "function" : end === "{" ? "inline module" : "file module";
        item = { kind, name, attributes, parents: blocks.flatMap((block) => block ?? []) };
        file.items.push(item);
      }
      if ((end ?? token) === "{") blocks.push(item?.kind === "inline module" ? item : undefined);
      else if (token === "}") blocks.pop();
      attributes = [];
    }
  }
  return file;
}
