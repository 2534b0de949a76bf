import { isUtf8 } from "node:buffer";
import { decodeDetected } from "./detect-encoding.js";

const UTF_8 = new TextDecoder();

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** UTF-8 is never left to a guess. UTF-16 and binary data can be valid UTF-8 too, but they have NULs. */
function isPlainUtf8(bytes: Uint8Array): boolean {
  return !asBuffer(bytes).includes(0) && isUtf8(bytes);
}

/** True exactly when {@link decodeText} gives undefined. UTF-8 is not decoded for it. */
export function isBinary(bytes: Uint8Array): boolean {
  return !isPlainUtf8(bytes) && decodeDetected(asBuffer(bytes)) === undefined;
}

/**
 * Decodes a file as people save it: UTF-8, UTF-16, UTF-32 or a legacy encoding. The result has no
 * byte order mark and only `\n` line ends. Undefined means binary.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = isPlainUtf8(bytes) ? UTF_8.decode(bytes) : decodeDetected(asBuffer(bytes));
  return text?.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
