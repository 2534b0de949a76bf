import { type FileFacts, type InventoryFile, syntaxOf } from "@firstread/contracts";
import { readSourceText } from "@firstread/inventory";
import { createTermCounter } from "@firstread/retrieval/internal/indexing";
import { ExtractionError, extractFacts } from "@firstread/syntax";
import { encodeFacts } from "../segment/facts-codec.js";
import { documentKey } from "../segment/segment.js";
import type { ExtractedDocument } from "../segment/write-segment.js";
import { isAnyParserBack, missingParserFailure } from "./missing-parsers.js";

/** One file to read. */
export interface ExtractionJob {
  root: string;
  file: InventoryFile;
  /** Set when parsing has already failed in this way; the file is then indexed as plain text. */
  failure?: string;
  /** A worker died with this job among others, so it is now answered alone. */
  isSuspect?: boolean;
}

/** The outcome of a job. It has no document when the file changed or vanished after the scan. */
export interface Extraction {
  document?: ExtractedDocument;
  newWords: string[];
}

/** In CPU time, since a time-out is stored, and a busy or suspended machine is not the file's fault. */
const PARSE_BUDGET_MS = 20_000;

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Makes a function that turns jobs into documents, one at a time.
 * @param onDelay Called now and then during a parse that is slow only for want of a processor.
 */
export function createExtractor(
  onDelay?: () => void,
  budgetMs = PARSE_BUDGET_MS,
): (job: ExtractionJob) => Promise<Extraction> {
  const counter = createTermCounter();

  function parse(text: string, language: string): Promise<FileFacts | undefined> {
    const end = cpuMilliseconds() + budgetMs;
    const extendTime = (): number => {
      onDelay?.();
      return end - cpuMilliseconds();
    };
    return extractFacts(text, language, { timeoutMs: budgetMs, extendTime });
  }

  return async ({ root, file, failure }) => {
    const source = readSourceText(`${root}/${file.path}`, file.path);
    if (source?.hash !== file.hash) return { newWords: [] };
    let facts: FileFacts | undefined;
    let parseFailure = failure;
    try {
      if (!failure) facts = await parse(source.text, syntaxOf(file));
    } catch (error) {
      const isOfLoading = !(error instanceof ExtractionError) && !(await isAnyParserBack([syntaxOf(file)]));
      parseFailure = isOfLoading
        ? missingParserFailure(error)
        : error instanceof Error
          ? error.message
          : String(error);
    }

    const terms = counter.count(source.text, facts, file.role === "source");
    return {
      document: { key: documentKey(file), facts: encodeFacts(facts), terms, failure: parseFailure },
      newWords: counter.takeNewWords(),
    };
  };
}
