import { PatternList } from "./pattern-list.js";

/**
 * Turns patterns in gitignore syntax into a test for paths (relative, with `/`; a trailing `/`
 * marks a folder). A path also matches when a folder above it does. Case matters.
 */
export async function matchesPatterns(patterns: readonly string[]): Promise<(path: string) => boolean> {
  if (patterns.length === 0) return () => false;
  const list = new PatternList(patterns);
  return (path) => {
    const plain = path.replace(/^(?:\.?\/)+|\/+$/g, "");
    return plain !== "" && list.covers(plain, path.endsWith("/"));
  };
}
