import { LIMITS } from "@firstread/contracts";
import { decodeText } from "./decode.js";
import { hashBlob } from "./hash.js";
import { isNotebook, NOTEBOOK_SIZE_FACTOR, notebookSource } from "./notebook.js";
import { readRegularFile } from "./read-file.js";
import { redactSecrets } from "./redact.js";

/**
 * A file's decoded and redacted text, with the blob id of its bytes on disk. Undefined for a file
 * that is missing, unreadable, binary or too large, and for a symlink, pipe or device. A notebook gives its cells.
 */
export function readSourceText(
  absolutePath: string,
  relativePath: string,
): { text: string; hash: string } | undefined {
  const hasCells = isNotebook(relativePath);
  const bytes = readRegularFile(absolutePath, {
    maxBytes: LIMITS.maxFileBytes * (hasCells ? NOTEBOOK_SIZE_FACTOR : 1),
  });
  if (!bytes) return undefined;
  const decoded = decodeText(bytes);
  const text = hasCells && decoded !== undefined ? notebookSource(decoded) : decoded;
  return text === undefined ? undefined : { text: redactSecrets(text, relativePath), hash: hashBlob(bytes) };
}
