import { lstatSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@firstread/contracts";
import { classifyPath, decodeText, hashBlob, toFsPath } from "@firstread/inventory";

/** Undefined unless the path is a regular file. */
export function statFile(root: string, path: string): Stats | undefined {
  try {
    const stats = lstatSync(toFsPath(join(root, path)), { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** A file as it is now; undefined when it is gone. A sensitive, binary or huge one has no text. */
export function readFile(root: string, path: string): { hash?: string; text?: string } | undefined {
  const stats = statFile(root, path);
  if (!stats || stats.size > LIMITS.maxFileBytes || classifyPath(path).role === "sensitive")
    return stats && {};
  try {
    const bytes = readFileSync(toFsPath(join(root, path)));
    return { hash: hashBlob(bytes), text: decodeText(bytes) };
  } catch {
    return {};
  }
}
