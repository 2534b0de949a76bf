/** The built thread that matches patterns. This file lies one folder below the package, as every built file does. */
export function matcherFile(): URL {
  return new URL("worker.mjs", new URL("../dist/matcher/", import.meta.url));
}
