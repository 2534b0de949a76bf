import { redactError, redactResult } from "@firstread/inventory";

/** The same object, except that every answer and error of its asynchronous methods is redacted on the way out. */
export function redactedRepo<Methods extends object>(repo: Methods): Methods {
  const guard =
    (method: (...args: unknown[]) => unknown) =>
    async (...args: unknown[]): Promise<unknown> => {
      try {
        return redactResult(await method.apply(repo, args));
      } catch (error) {
        throw redactError(error);
      }
    };
  const members = Object.entries(repo).map(([name, member]) => [
    name,
    typeof member === "function" ? guard(member) : member,
  ]);
  return Object.fromEntries(members);
}
