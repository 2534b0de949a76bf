// Loaded only where a repository has a check file, or drafts one.
import type { Diagnostic } from "@firstread/contracts";
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  parseDocument,
  stringify,
  visit,
} from "yaml";
import { astGrepSchema, entrySchema, firstIssue } from "./schema.js";
import { type CheckEntry, checkDiagnostic } from "./spec.js";

/** An item of the list of checks. `line` is that of its problem, if it has one. */
export type Item = { line: number } & ({ entry: CheckEntry } | { id: string | undefined; problem: string });

const MAX_LENGTH = 256 * 1024;
const MAX_CHECKS = 500;
/** The library's test for repeated keys takes quadratic time, and its warnings would go to the process. */
const OPTIONS = { uniqueKeys: false, prettyErrors: false, merge: true, logLevel: "error" } as const;

type Document = ReturnType<typeof parseDocument>;

interface Parsed {
  document: Document;
  lineAt(offset?: number): number;
  error?: { line: number; problem: string };
}

function parse(text: string, linesBefore = 0): Parsed {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...OPTIONS, lineCounter });
  const lineAt = (offset = 0): number => linesBefore + lineCounter.linePos(offset).line;
  const [first] = document.errors;
  const error = first && { line: lineAt(first.pos[0]), problem: `this is not YAML: ${first.message}` };
  return { document, lineAt, error };
}

function repeatedKey(node: unknown): { key: string; offset?: number } | undefined {
  let repeated: ReturnType<typeof repeatedKey>;
  visit(isNode(node) ? node : null, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items)
        if (isScalar(key) && seen.size === seen.add(key.value).size)
          repeated ??= { key: String(key.value), offset: key.range?.[0] };
    },
  });
  return repeated;
}

function readItem(node: unknown, { document, lineAt }: Parsed): Item {
  const line = lineAt(isNode(node) ? node.range?.[0] : 0);
  if (!isMap(node)) return { line, id: undefined, problem: "a check must be a mapping with an `id`" };
  const id = isScalar(node.get("id", true)) ? String(node.get("id")).slice(0, 80) : undefined;
  const repeated = repeatedKey(node);
  if (repeated) return { line: lineAt(repeated.offset), id, problem: `\`${repeated.key}\` is given twice` };
  let value: unknown;
  try {
    // Going through JSON refuses an alias that holds itself.
    value = JSON.parse(JSON.stringify(node.toJS(document, { maxAliasCount: 50 })));
  } catch {
    return { line, id, problem: "it has an alias that is unknown, holds itself or expands too far" };
  }
  const result = entrySchema.safeParse(value);
  if (result.success) return { line, entry: result.data };
  const { path, message } = firstIssue(result.error.issues);
  const nearest = path.map((_, at) => node.getIn(path.slice(0, at + 1), true)).findLast(isNode) ?? node;
  return { line: lineAt(nearest.range?.[0]), id, problem: `\`${path.join(".")}\` ${message}` };
}

/** Cuts a file before each item of its list, so that one broken item does not take the others with it. */
function splitItems(text: string): { text: string; linesBefore: number }[] {
  const lines = text.split("\n");
  const marker = lines.map((line) => /^ *-(?= |$)/.exec(line)?.[0]).find(Boolean);
  const starts = lines.flatMap((line, at) =>
    marker && line.startsWith(marker) && !line.startsWith("---") ? at : [],
  );
  return starts.map((start, at) => ({
    text: lines.slice(start, starts[at + 1]).join("\n"),
    linesBefore: start,
  }));
}

function readApart(text: string): Item[] {
  return splitItems(text)
    .slice(0, MAX_CHECKS + 1)
    .flatMap(({ text: own, linesBefore }): Item[] => {
      const parsed = parse(own, linesBefore);
      const { contents } = parsed.document;
      if (parsed.error) return [{ ...parsed.error, id: /\bid: *([\w.-]{1,80})/.exec(own)?.[1] }];
      return isSeq(contents) ? contents.items.map((node) => readItem(node, parsed)) : [];
    });
}

/** Where a key begins that has checks besides the list which is read. Other keys may hold anchors. */
function strayList({ contents }: Document, list: unknown): number | undefined {
  const isCheck = (item: unknown): boolean => isMap(item) && item.has("id");
  const pair = (isMap(contents) ? contents.items : []).find(
    ({ value }) => value !== list && isSeq(value) && value.items.some(isCheck),
  );
  return isNode(pair?.key) ? pair.key.range?.[0] : undefined;
}

/** Reads as much of a check file as can be read. */
export function parseCheckFile(whole: string): { items: Item[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const warn = (code: string, line: number, message: string): void => {
    diagnostics.push(checkDiagnostic(code, line, message));
  };
  let text = whole;
  if (whole.length > MAX_LENGTH) {
    const start = whole.slice(0, MAX_LENGTH);
    const kept = splitItems(start).at(-1)?.linesBefore ?? 0;
    text = start.split("\n").slice(0, kept).join("\n");
    warn(
      "check_file_too_large",
      kept + 1,
      "the file is over 256 KB, and is not read from here on. Shorten it.",
    );
  }
  const parsed = parse(text);
  const { document, lineAt, error } = parsed;
  const [version, list] = isMap(document.contents)
    ? [document.get("version"), document.get("checks", true)]
    : [];
  if (typeof version === "number" && version > 1) {
    warn("check_file_newer", 1, `version ${version} needs a newer Firstread. Upgrade it.`);
    return { items: [], diagnostics };
  }
  const items = error
    ? readApart(text)
    : (isSeq(list) ? list.items : []).slice(0, MAX_CHECKS + 1).map((node) => readItem(node, parsed));
  const isEmpty = isScalar(list) && list.value === null;
  if (error && items.every((item) => "entry" in item))
    warn("check_file_invalid", error.line, `${error.problem}.`);
  else if (!error && !isEmpty) {
    if (!isSeq(list))
      warn("check_file_invalid", 1, "the file needs `version: 1` and a list called `checks`.");
    else if (String(version) !== "1") warn("check_file_invalid", 1, "the file needs `version: 1`.");
  }
  const stray = !error && (isSeq(list) || isEmpty) ? strayList(document, list) : undefined;
  if (stray !== undefined)
    warn("check_file_invalid", lineAt(stray), "only the first `checks` is read. Join the lists.");
  const over = items[MAX_CHECKS];
  if (over)
    warn("check_file_too_large", over.line, `only the first ${MAX_CHECKS} checks are read. Remove some.`);
  return { items: items.slice(0, MAX_CHECKS), diagnostics };
}

/** The values of a YAML file's documents, without those that are broken. */
export function parseValues(text: string): unknown[] {
  return [...parseAllDocuments(text.slice(0, MAX_LENGTH), OPTIONS)].flatMap((document) => {
    try {
      return document.errors.length > 0
        ? []
        : [JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 50 })))];
    } catch {
      return [];
    }
  });
}

/** The rules of an ast-grep rule file. */
export function parseAstGrepRules(text: string) {
  return parseValues(text).flatMap((value) => astGrepSchema.safeParse(value).data ?? []);
}

/** Entries as the items of a check file's list. */
export function formatEntries(entries: readonly CheckEntry[]): string {
  return entries
    .map((entry) =>
      stringify([entry], { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^(?=.)/gm, "  "),
    )
    .join("\n");
}
