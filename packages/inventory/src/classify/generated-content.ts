import { decodeText } from "../text/decode.js";

const HEADER_BYTES = 2048;
const MINIFIED_LEAST_BYTES = 2048;
const MINIFIED_LINE_BYTES = 500;

const HINT = /generated/i;
// Leading comments only: a generator's own source quotes the same words further down.
const LEADING_COMMENTS =
  /^(?:\s+|<\?(?:php|xml[^\n]*)|\/\*[\s\S]*?(?:\*\/|$)|<!--[\s\S]*?(?:-->|$)|"""[\s\S]*?(?:"""|$)|(?:\/\/|#|--|;)[^\n]*)*/;
const TAG = /^\W*(?:@generated\b|<auto-?generated)/im;
const CLAIM =
  /^\W*(?:(?:warning|note|do not edit)\W+)?(?:the \w+ (?:in|of) )?(?:(?:this |the )?(?:\w+ )?(?:file|code|module|class) (?:is |are |was |has been )?(?:an? )?)?(?:auto(?:matically)?[ -]?|machine[ -])?generated\b/im;
const WARNING = /\b(?:do not|don't|never|should not be|must not be) (?:\w+ )?(?:edit|modif|change)/i;

function hasMarker(bytes: Buffer, language: string): boolean {
  // Only a wide encoding, which has NULs, spells the word with other bytes.
  const undecoded = bytes.toString("latin1", 0, HEADER_BYTES);
  if (!HINT.test(undecoded) && !undecoded.includes("\0")) return false;
  const head = decodeText(bytes.subarray(0, HEADER_BYTES)) ?? "";
  if (!HINT.test(head)) return false;
  // A template carries the header of the files that are made from it.
  if (language === "template") return false;
  // In Markdown, `#` starts a heading.
  if (language === "markdown" && !head.trimStart().startsWith("<!--")) return false;
  const comments = LEADING_COMMENTS.exec(head)?.[0] ?? "";
  return TAG.test(comments) || (CLAIM.test(comments) && WARNING.test(comments));
}

/** Nearly all of it is in very long lines, and those are dense with code rather than one long string. */
function isMinified(bytes: Buffer): boolean {
  if (bytes.length < MINIFIED_LEAST_BYTES) return false;
  let inLongLines = 0;
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf(10, start);
    const end = newline < 0 ? bytes.length : newline;
    if (end - start > MINIFIED_LINE_BYTES) inLongLines += end - start;
    start = end + 1;
  }
  if (inLongLines < bytes.length * 0.8) return false;
  const packedStatements = bytes.toString("latin1").match(/[;{}]\S/g)?.length ?? 0;
  return packedStatements > bytes.length / 200;
}

/** Whether a text file says in its header that a tool wrote it, or is minified. */
export function looksGenerated(bytes: Buffer, language: string): boolean {
  return (
    hasMarker(bytes, language) || ((language === "javascript" || language === "css") && isMinified(bytes))
  );
}
