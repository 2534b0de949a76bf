import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** What people save source in. With DOS and mainframe code pages on offer too, a few accents are guessed wrongly. */
const ENCODINGS = [
  ...["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
  ...["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "iso-8859-2", "koi8-r"],
  ...["cp932", "euc-jp", "gb18030", "big5", "cp949"],
];

/** Below this the detector has nothing to go by, as with a lone £, and Windows-1252 is by far the commonest. */
const LEAST_CONFIDENCE = 0.03;

/** Bell to carriage return, Ctrl-Z and escape do occur in text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point.
const STRAY_CONTROL = /[\0-\x06\x0e-\x19\x1c-\x1f]/;

/** The detector weighs every byte, so ASCII code would drown a comment in another script. Two lines may declare an encoding. */
function withoutAsciiLines(bytes: Buffer): Buffer {
  const lines = bytes.toString("latin1").split("\n");
  const telling = lines.filter((line, at) => at < 2 || /[\x80-\xff]/.test(line));
  return Buffer.from(`${telling.join("\n")}\n`, "latin1");
}

/** Text that is not plain UTF-8; undefined for binary data. */
export function decodeDetected(bytes: Buffer): string | undefined {
  const evidence = bytes.includes(0) ? bytes : withoutAsciiLines(bytes);
  const { encoding, confidence } = chardet.detect(evidence, { includeEncodings: ENCODINGS });
  if (!encoding) return undefined;
  const text = iconv.decode(bytes, confidence < LEAST_CONFIDENCE ? "cp1252" : encoding.replace(/-sig$/i, ""));
  // A compiled catalogue or an archive can pass for UTF-16, but it is nothing to read.
  return /^utf-(?:16|32)/i.test(encoding) && STRAY_CONTROL.test(text.slice(0, 4000)) ? undefined : text;
}
