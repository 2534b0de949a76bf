import { isUtf8 } from "node:buffer";

/** UTF-8 is never left to a guess. UTF-16 and binary data can be valid UTF-8 too, but they have NULs. */
export function isPlainUtf8(bytes: Uint8Array): boolean {
  return !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(0) && isUtf8(bytes);
}
