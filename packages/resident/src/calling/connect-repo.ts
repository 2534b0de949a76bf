import type { CallOptions, Repo } from "@firstread/compiler";
import { InputError } from "@firstread/contracts";
import { REMOTE_METHODS, type RemoteMethod } from "../protocol.js";
import { ask } from "./ask.js";

type Method = (...args: unknown[]) => Promise<unknown>;

/**
 * A repository whose questions go to its resident. What no resident answers is asked of `local`, which is
 * called only then, and which the caller closes.
 */
export function connectRepo(
  root: string,
  local: () => Repo | Promise<Repo>,
  defaults: Pick<CallOptions, "onProgress"> = {},
): Repo {
  async function call(method: keyof Repo, args: unknown[]): Promise<unknown> {
    if (method in REMOTE_METHODS) {
      const position = REMOTE_METHODS[method as RemoteMethod];
      const { signal, onProgress = defaults.onProgress, ...options } = (args[position] ?? {}) as CallOptions;
      const outcome = await ask(
        root,
        { kind: "repo", method: method as RemoteMethod, operands: args.slice(0, position), options },
        { signal, onNews: ({ progress }) => progress && onProgress?.(progress) },
      );
      if ("answer" in outcome) return outcome.answer;
      if ("refusal" in outcome) throw new InputError(outcome.refusal.code, outcome.refusal.message);
    }
    return ((await local())[method] as Method)(...args);
  }

  const own: Record<string | symbol, unknown> = { root, close: async () => {} };
  // With a `then`, awaiting the repository would call it.
  const isMethod = (name: string | symbol): boolean => !(name in own) && name !== "then";
  return new Proxy(own, {
    get: (_, name) => (isMethod(name) ? (...args: unknown[]) => call(name as keyof Repo, args) : own[name]),
  }) as unknown as Repo;
}
