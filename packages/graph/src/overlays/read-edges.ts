import { InputError } from "@firstread/contracts";
import { decodeText } from "@firstread/inventory";
import { type ParseError, parse, printParseErrorCode, stripComments } from "jsonc-parser";
import { addOccurrence, decodeScip, type ScipIndex, scipEdges } from "./scip.js";

/** Edges between files, with paths as their source wrote them. */
export interface EdgeSource {
  format: "scip" | "edge-list";
  /** What relative paths start from, on the machine that made the file. */
  projectRoot?: string;
  /** The first file depends on the second. */
  edges: [from: string, to: string][];
}

type Fields = Record<string, unknown>;

const EXPECTED = 'Pass a SCIP index, or JSON such as {"edges": [{"from": "src/a.ts", "to": "src/b.ts"}]}.';
const END_NAMES = [
  ["from", "to"],
  ["source", "target"],
  ["0", "1"],
] as const;

function refuse(cause: string): never {
  throw new InputError("bad_overlay", `${cause}. ${EXPECTED}`);
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function itemsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

/** The text, if it opens as JSON does. */
function jsonText(bytes: Uint8Array): string | undefined {
  const opening = decodeText(bytes.subarray(0, 4096)) ?? "";
  return /^\s*(?:[[{]|\/[/*])/.test(opening) ? decodeText(bytes) : undefined;
}

/** One value, perhaps with comments and trailing commas, or one value on each line. An error for anything else. */
function parseJson(text: string): unknown {
  const read = (part: string): { value: unknown; error?: ParseError } => {
    const errors: ParseError[] = [];
    return {
      value: parse(part, errors, { allowTrailingComma: true, allowEmptyContent: true }),
      error: errors[0],
    };
  };
  const whole = read(text);
  if (!whole.error) return whole.value;
  const lines = stripComments(text)
    .split(/\r\n?|\n/)
    .map(read);
  if (lines.every(({ error }) => !error))
    return lines.flatMap(({ value }) => (value === undefined ? [] : [value]));
  return new SyntaxError(`${printParseErrorCode(whole.error.error)} at position ${whole.error.offset}`);
}

function toEdge(entry: unknown): [string, string] | undefined {
  for (const [fromName, toName] of END_NAMES) {
    const { [fromName]: from, [toName]: to } = fieldsOf(entry);
    if (typeof from === "string" && typeof to === "string") return [from, to];
  }
  return undefined;
}

function fromEdgeList(value: unknown): EdgeSource {
  const entries = toEdge(value) ? [value] : Array.isArray(value) ? value : fieldsOf(value).edges;
  if (!Array.isArray(entries)) refuse("The JSON has no list of edges");
  const edges = entries.map((entry, at) => toEdge(entry) ?? refuse(`Edge ${at + 1} does not name two paths`));
  return { format: "edge-list", edges };
}

/** The JSON form of SCIP, with either spelling of its field names. */
function toScipIndex({ metadata, documents }: Fields): ScipIndex {
  const root = fieldsOf(metadata).project_root ?? fieldsOf(metadata).projectRoot;
  return {
    projectRoot: typeof root === "string" ? root : undefined,
    documents: itemsOf(documents).map(({ relative_path, relativePath, occurrences, symbols }) => {
      const path = String(relative_path ?? relativePath ?? "");
      const document = { path, defines: new Set<string>(), uses: new Set<string>() };
      for (const { symbol = "", symbol_roles, symbolRoles } of itemsOf(occurrences))
        addOccurrence(document, String(symbol), Number(symbol_roles ?? symbolRoles ?? 0));
      for (const link of itemsOf(symbols).flatMap(({ relationships }) => itemsOf(relationships)))
        if (link.is_implementation || link.isImplementation) addOccurrence(document, String(link.symbol), 0);
      return document;
    }),
  };
}

/** Reads a SCIP index, binary or JSON, or a JSON edge list. Throws an `InputError` for anything else. */
export async function readEdges(bytes: Uint8Array): Promise<EdgeSource> {
  if (bytes.length === 0) refuse("The file is empty");
  const fromScip = (index: ScipIndex): EdgeSource => ({
    format: "scip",
    projectRoot: index.projectRoot,
    edges: scipEdges(index),
  });
  const text = jsonText(bytes);
  // Binary SCIP opens with a newline and a length, which can be the code of a bracket.
  const value = text === undefined ? undefined : parseJson(text);
  if (value !== undefined && !(value instanceof Error)) {
    return fieldsOf(value).documents ? fromScip(toScipIndex(fieldsOf(value))) : fromEdgeList(value);
  }
  try {
    return fromScip(decodeScip(bytes));
  } catch (error) {
    if (value === undefined)
      refuse(
        `The file does not start as JSON does, and is not a whole SCIP index (${(error as Error).message})`,
      );
    // The parser's own message can quote the file, which may be one that was never meant to be shown.
    const position = /position (\d+)/.exec(value.message)?.[1];
    const line = position && ` near line ${text?.slice(0, Number(position)).split(/\r\n?|\n/).length}`;
    refuse(`The file is not valid JSON${line ?? ""}`);
  }
}
