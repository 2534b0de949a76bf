import { posix } from "node:path";
import { pathsNamedBy } from "../tools/describe-tool.js";
import { textOf } from "../tools/fields.js";
import type { HookDetail, HookOrigin } from "./hook-event.js";

/** On Windows, editors give a folder as a URL's path: /c:/project. */
const nativeForm = (path: string): string => path.replace(/^\/(?=[a-z]:)/i, "");

/** A path in a form for comparing, by the rules of the system that it is from. Only Windows has drives and shares. */
function comparable(path: string): string {
  const plain = /^(?:[a-z]:|\\\\)/i.test(path) ? path.replaceAll("\\", "/").toLowerCase() : path;
  return posix.join(plain, "/");
}

/** Where an event happened, in an editor that may have several folders open. */
export function placeOf(cwd: unknown, open: unknown, detail: HookDetail): Pick<HookOrigin, "cwd" | "roots"> {
  const roots = (Array.isArray(open) ? open : []).flatMap((root) => textOf(root) ?? []).map(nativeForm);
  const named = textOf(cwd) && nativeForm(String(cwd));
  if (roots.length < 2) return { cwd: named ?? roots[0] };
  const holding = (path: string | undefined): string | undefined =>
    roots
      .filter((root) => path !== undefined && comparable(path).startsWith(comparable(root)))
      .sort((a, b) => b.length - a.length)[0];
  const root = detail.kind === "tool" ? pathsNamedBy(detail.call).map(holding).find(Boolean) : undefined;
  if (root) return { cwd: root === holding(named) ? named : root };
  return named ? { cwd: named } : { cwd: roots[0], roots };
}
