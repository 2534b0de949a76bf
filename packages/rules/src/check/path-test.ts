import { matchesPatterns } from "@firstread/inventory/internal";
import { withWildcards } from "../mentions.js";
import { expandBraces } from "../scope.js";

/**
 * A test for the paths that a rule names. They may be relative to the root or to the folder of the rule's
 * file, and a bare name matches at any depth. A placeholder, as in `<name>`, matches any name.
 */
export function pathTest(
  names: readonly string[],
  folders: readonly string[],
): Promise<(path: string) => boolean> {
  const patterns = names
    .flatMap((name) => expandBraces(withWildcards(name)))
    .map((name) => name.replace(/^\.\//, "/").replace(/^(?=\.[a-z]{1,5}$)(?!\.env|\.git)/, "*"))
    .flatMap((name) => [
      name,
      ...(/\/./.test(name)
        ? folders.filter((folder) => folder !== ".").map((folder) => `${folder}/${name.replace(/^\//, "")}`)
        : []),
    ]);
  return matchesPatterns(patterns);
}
