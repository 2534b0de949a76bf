import type { SourceTree } from "@firstread/contracts";
import { classifyPath, decodeText, hashBlob, redactSecrets } from "@firstread/inventory";

/** A tree of plain texts by path, to search without an index. Secrets are redacted, and nothing is parsed. */
export function treeOf(texts: Readonly<Record<string, string>>): SourceTree {
  const paths = Object.keys(texts).sort();
  const bytesOf = (path: string): Buffer => Buffer.from(texts[path] ?? "");
  return {
    files: paths.map((path) => ({
      path,
      ...classifyPath(path),
      package: ".",
      hash: hashBlob(bytesOf(path)),
    })),
    fileId: (path) => (paths.includes(path) ? paths.indexOf(path) : undefined),
    facts: () => undefined,
    readText(file) {
      const path = paths[file];
      const text = path === undefined ? undefined : decodeText(bytesOf(path));
      return text && redactSecrets(text, path);
    },
  };
}
