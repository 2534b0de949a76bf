// Facts as arrays, a third the size of objects. References are the bulk and seldom read, so they are deflated apart.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import {
  type FileFacts,
  type Import,
  KEY_SPACES,
  type Key,
  type Reference,
  type SymbolKind,
  type TestCase,
} from "@firstread/contracts";

type SymbolRow = [
  name: string,
  kind: number,
  start: number,
  lines: number,
  exported: number,
  container: string,
  docLines: number,
];
type KeyRow = [name: string, space: number, line: number, declares: number];
type Outline = [
  symbols: SymbolRow[],
  imports: Import[],
  testCases: [string, number, number, string[]][],
  broken: number,
  keys: KeyRow[],
  namespace?: string,
];
type ReferenceColumns = [names: string[], kinds: number[], qualifiers: string[], lineSteps: number[]];

const SYMBOL_KINDS: SymbolKind[] = ["function", "method", "class", "type", "constant", "module"];
const REFERENCE_KINDS: Reference["kind"][] = ["call", "type", "inherit"];

/** A file's facts as stored; both parts are empty for a file with no parser. */
export interface EncodedFacts {
  outline: Uint8Array;
  references: Uint8Array;
}

/** Most files are small, and clearing tables of the usual size would take longer than deflating. */
function deflate(text: string): Uint8Array {
  const tables = text.length < 2048 ? { windowBits: 11, memLevel: 4 } : {};
  return new Uint8Array(deflateRawSync(text, { level: 3, chunkSize: 4000, ...tables }));
}

export function encodeFacts(facts: FileFacts | undefined): EncodedFacts {
  if (!facts) return { outline: new Uint8Array(), references: new Uint8Array() };
  const outline: Outline = [
    facts.symbols.map((symbol) => [
      symbol.name,
      SYMBOL_KINDS.indexOf(symbol.kind),
      symbol.startLine,
      symbol.endLine - symbol.startLine,
      Number(symbol.exported),
      symbol.container ?? "",
      symbol.docLine === undefined ? -1 : symbol.startLine - symbol.docLine,
    ]),
    facts.imports,
    facts.testCases.map(({ name, startLine, endLine, suites }) => [name, startLine, endLine, suites]),
    Number(facts.hasSyntaxErrors),
    (facts.keys ?? []).map(({ name, space, line, declares }) => [
      name,
      KEY_SPACES.indexOf(space),
      line,
      Number(declares),
    ]),
  ];
  if (facts.namespace !== undefined) outline.push(facts.namespace);
  const { references } = facts;
  const columns: ReferenceColumns = [
    references.map(({ name }) => name),
    references.map(({ kind }) => REFERENCE_KINDS.indexOf(kind)),
    references.map(({ qualifier }) => qualifier ?? ""),
    references.map(({ line }, at) => line - (references[at - 1]?.line ?? 0)),
  ];
  return {
    outline: new TextEncoder().encode(JSON.stringify(outline)),
    references: deflate(JSON.stringify(columns)),
  };
}

function decodeKey([name, space, line, declares]: KeyRow): Key {
  return { space: KEY_SPACES[space] ?? "any", name, line, declares: declares === 1 };
}

function decodeReferences(bytes: Buffer): Reference[] {
  const [names, kinds, qualifiers, lineSteps]: ReferenceColumns = JSON.parse(
    inflateRawSync(bytes).toString(),
  );
  let line = 0;
  return names.map((name, at) => {
    line += lineSteps[at] ?? 0;
    const reference: Reference = { name, kind: REFERENCE_KINDS[kinds[at] ?? 0] ?? "call", line };
    if (qualifiers[at]) reference.qualifier = qualifiers[at];
    return reference;
  });
}

export function decodeFacts(outline: Buffer, readReferences: () => Buffer): FileFacts | undefined {
  if (outline.length === 0) return undefined;
  const [symbols, imports, testCases, broken, keys, namespace]: Outline = JSON.parse(outline.toString());
  let references: Reference[] | undefined;
  return {
    ...(namespace !== undefined && { namespace }),
    symbols: symbols.map(([name, kind, startLine, lines, exported, container, docLines]) => {
      const symbol: FileFacts["symbols"][number] = {
        name,
        kind: SYMBOL_KINDS[kind] ?? "function",
        startLine,
        endLine: startLine + lines,
        exported: exported === 1,
      };
      if (container) symbol.container = container;
      if (docLines >= 0) symbol.docLine = startLine - docLines;
      return symbol;
    }),
    imports,
    testCases: testCases.map(
      ([name, startLine, endLine, suites]): TestCase => ({ name, startLine, endLine, suites }),
    ),
    ...(keys.length > 0 && { keys: keys.map(decodeKey) }),
    hasSyntaxErrors: broken === 1,
    get references() {
      references ??= decodeReferences(readReferences());
      return references;
    },
  };
}
