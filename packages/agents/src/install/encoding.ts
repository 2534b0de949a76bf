import iconv from "iconv-lite";
import { Uneditable } from "./editors/editor.js";

/** A file's text, and the way back to bytes in the same encoding, with the same byte order mark. */
export interface Decoded {
  text: string;
  encode(text: string): Buffer;
}

const UNICODE_FORMS = [
  ["utf8", false],
  ["utf8", true],
  ["utf16le", true],
  ["utf16be", true],
] as const;

const countNonAscii = (text: string): number => text.replace(/[\0-\x7f]+/g, "").length;

/** Latin-1 only carries the bytes through: the real code page is unknown, so only ASCII can be added. */
function carryThrough(bytes: Buffer): Decoded {
  const whole = iconv.decode(bytes, "latin1");
  // UTF-8's mark stays when a program adds a line in its own code page.
  const text = whole.replace(/^ï»¿/, "");
  return {
    text,
    encode(edited) {
      if (countNonAscii(edited) > countNonAscii(text))
        throw new Uneditable("is not UTF-8, and Firstread's path is not plain ASCII");
      return iconv.encode(whole.slice(0, whole.length - text.length) + edited, "latin1");
    },
  };
}

function asUnicode(bytes: Buffer): Decoded | undefined {
  for (const [encoding, addBOM] of UNICODE_FORMS) {
    const text = iconv.decode(bytes, encoding);
    const encode = (edited: string): Buffer => iconv.encode(edited, encoding, { addBOM });
    if (encode(text).equals(bytes)) return { text, encode };
  }
  return undefined;
}

/** Decodes so that encoding the same text gives the same bytes, whatever they were. A guess could not promise that. */
export function decode(bytes: Buffer): Decoded {
  const decoded = asUnicode(bytes) ?? carryThrough(bytes);
  if (decoded.text.includes("\0"))
    throw new Uneditable("is not UTF-8 text, nor UTF-16 with a byte order mark");
  return decoded;
}
