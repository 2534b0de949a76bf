import { realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { classifyPath, decodeText } from "@firstread/inventory";
import { readRegularFile } from "@firstread/inventory/internal";

const MAX_BYTES = 16 * 1024 * 1024;

/** Where a path leads, relative to the root. Undefined if nowhere, out of the repository, into `.git` or to a secret. */
export function pathWithin(root: string, path: string): string | undefined {
  try {
    const real = relative(realpathSync.native(root), realpathSync.native(join(root, path))).replaceAll(
      sep,
      "/",
    );
    const isOff = isAbsolute(real) || /^\.\.(?:\/|$)|(?:^|\/)\.git(?:\/|$)/i.test(real);
    return isOff || classifyPath(real).role === "sensitive" ? undefined : real;
  } catch {
    return undefined;
  }
}

/** The text of a file that a check file names. That may be a stranger's, so only what {@link pathWithin} allows is read. */
export function readRepositoryFile(root: string, path: string): string | undefined {
  const real = pathWithin(root, path);
  const bytes = real === undefined ? undefined : readRegularFile(join(root, real), { maxBytes: MAX_BYTES });
  return bytes && decodeText(bytes);
}
