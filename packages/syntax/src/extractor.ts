import { type FileFacts, warnOfUnknownOptions } from "@firstread/contracts";
import { readConventions } from "./conventions/table.js";
import { Deadline } from "./deadline.js";
import type { LanguageSupport } from "./language.js";
import { LANGUAGES } from "./languages/table.js";
import { readTree } from "./read-tree.js";
import { readWithRepairs } from "./recovery.js";
import { loadGrammar, type Parse } from "./runtime.js";
import { TextFacts } from "./text-facts.js";

/** Changes whenever the same text may give different facts. Make it part of any cache key. */
export const EXTRACTOR_VERSION = 4;

/** Limits on one extraction. */
export interface ExtractOptions {
  /** How long one file may take, not counting the loading of its grammar. The default is 20 seconds. */
  timeoutMs?: number;
  /**
   * Asked whenever the time is up. It gives how many milliseconds more the file may take.
   * @internal
   */
  extendTime?: () => number;
}

export const DEFAULT_TIMEOUT_MS = 20_000;

export function dialectOf(language: LanguageSupport, text: string): LanguageSupport {
  return language.dialects?.find((dialect) => dialect.matches(text))?.language ?? language;
}

/** Drops what the way a file was saved adds, so that it cannot change the facts. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

function parseFacts(text: string, language: LanguageSupport, parse: Parse, deadline: Deadline): FileFacts {
  const prepared = language.prepare ? deadline.guard(text, () => language.prepare?.(text) ?? text) : text;
  // Some grammars need a final line break.
  const source = prepared.endsWith("\n") ? prepared : `${prepared}\n`;
  if (!language.isFragment) return readWithRepairs(source, language, parse, deadline);
  const facts = parse(source, deadline, (root) => readTree(root, source, language, deadline));
  return { ...facts, hasSyntaxErrors: false };
}

function extract(
  text: string,
  name: string,
  language: LanguageSupport,
  parse: Parse | undefined,
  options: ExtractOptions,
): FileFacts {
  const deadline = new Deadline(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, options.extendTime);
  const parsed: FileFacts = parse
    ? parseFacts(text, language, parse, deadline)
    : { symbols: [], imports: [], references: [], testCases: [], hasSyntaxErrors: false };
  const { symbols, imports, references } = parsed;
  return deadline.guard(text, () => {
    const copy = { ...parsed, symbols: [...symbols], imports: [...imports], references: [...references] };
    const out = new TextFacts(text, copy);
    language.readText?.(out);
    readConventions(out, name);
    return out.finish();
  });
}

function parserOf({ grammar }: LanguageSupport): Promise<Parse> | undefined {
  return grammar === undefined ? undefined : loadGrammar(grammar);
}

/**
 * The facts of one file, or `undefined` if its language has no parser. Loads only the grammar that it needs.
 * Rejects with an `ExtractionError` on a time-out or a crash.
 */
export async function extractFacts(
  text: string,
  language: string,
  options: ExtractOptions = {},
): Promise<FileFacts | undefined> {
  warnOfUnknownOptions("extractFacts", options, { timeoutMs: true, extendTime: true });
  const support = LANGUAGES.get(language);
  if (!support) return undefined;
  const source = normalize(text);
  const dialect = dialectOf(support, source);
  return extract(source, language, dialect, await parserOf(dialect), options);
}

/**
 * A synchronous {@link extractFacts} for one language. It loads every grammar that the language may need,
 * such as C++ for C headers. After a `parser_crashed` error, call this again for a fresh parser.
 */
export async function loadExtractor(
  language: string,
  options: ExtractOptions = {},
): Promise<((text: string) => FileFacts) | undefined> {
  warnOfUnknownOptions("loadExtractor", options, { timeoutMs: true, extendTime: true });
  const support = LANGUAGES.get(language);
  if (!support) return undefined;
  const parsers = new Map<LanguageSupport, Parse | undefined>();
  for (const dialect of [support, ...(support.dialects ?? []).map((each) => each.language)])
    parsers.set(dialect, await parserOf(dialect));
  return (text) => {
    const source = normalize(text);
    const dialect = dialectOf(support, source);
    return extract(source, language, dialect, parsers.get(dialect), options);
  };
}
