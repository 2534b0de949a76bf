import { type Diagnostic, isInputError, type RepoIndex, type SemanticSearch } from "@firstread/contracts";
import type { Evidence, SemanticOptions } from "../evidence.js";
import { toBoosts, toRuleScores } from "./boosts.js";

const TIME_LIMIT_MS = 10_000;

/** Gives up on work that does not heed its signal. The timer keeps the process alive for the answer. */
async function within<Result>(
  milliseconds: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => controller.abort(outer?.reason);
  const stopped = new Promise<never>((_, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason)),
  );
  const timer = setTimeout(() => controller.abort(new DOMException("", "TimeoutError")), milliseconds);
  outer?.addEventListener("abort", cancel);
  try {
    return await Promise.race([stopped, work(signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", cancel);
  }
}

function diagnose(error: unknown, timeLimitMs: number, lost: string): Diagnostic {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  const [code, cause] = isInputError(error)
    ? [error.code, message]
    : name === "TimeoutError"
      ? [
          "embeddings_timeout",
          `Semantic search took over ${timeLimitMs} ms. Run \`firstread embeddings warm\`.`,
        ]
      : ["embeddings_failed", `Semantic search failed (${message}). Run \`firstread embeddings warm\`.`];
  return { code, severity: "warning", message: `${lost} matched by words only. ${cause}`, paths: [] };
}

/** Boosts and rule scores from embeddings. Any trouble gives none of them, and one diagnostic. */
export async function matchByMeaning(
  open: () => Promise<SemanticSearch>,
  index: RepoIndex,
  task: string,
  { signal, semanticTimeLimitMs = TIME_LIMIT_MS }: SemanticOptions & { signal?: AbortSignal },
): Promise<Evidence> {
  const deadline = performance.now() + semanticTimeLimitMs;
  const diagnostics: Diagnostic[] = [];
  async function attempt<Result>(
    lost: string,
    work: (search: SemanticSearch, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    signal?.throwIfAborted();
    try {
      const left = Math.max(0, deadline - performance.now());
      return await within(left, signal, async (inner) => work(await open(), inner));
    } catch (error) {
      signal?.throwIfAborted();
      diagnostics.push(diagnose(error, semanticTimeLimitMs, lost));
      return undefined;
    }
  }

  const matches = await attempt("The task was", (search, inner) =>
    search.matchFiles(index, task, { signal: inner }),
  );
  if (!matches) return { boosts: [], diagnostics };
  return {
    boosts: toBoosts(index, matches),
    async similarity(query, texts) {
      const cosines = await attempt("Rules were", (search, inner) =>
        search.compare(query, texts, { signal: inner }),
      );
      return cosines ? toRuleScores(cosines) : texts.map(() => 0);
    },
    diagnostics,
  };
}
