import { createHash } from "node:crypto";

/** 72 bits of the texts' digest, fit for a file name on any file system. */
export function keyOf(...texts: string[]): string {
  return createHash("sha256").update(texts.join("\0")).digest("hex").slice(0, 18);
}
