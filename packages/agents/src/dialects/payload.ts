import { type Fields, fieldsOf } from "../tools/fields.js";

/** Well over the largest file that is tracked, with its escapes. */
const LONGEST_TEXT = 3 << 20;
/** Parsed, JSON can take twenty times its size. */
const LONGEST_PAYLOAD = 8 << 20;

/** The offset after the string that opens at `start`. */
function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let slashes = 0;
    while (json[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return json.length;
}

function withoutLongStrings(json: string): string {
  let [kept, from] = ["", 0];
  for (let start = json.indexOf('"'); start >= 0; ) {
    const end = endOfString(json, start);
    if (end - start > LONGEST_TEXT) [kept, from] = [`${kept}${json.slice(from, start)}null`, end];
    start = json.indexOf('"', end);
  }
  return kept + json.slice(from);
}

/**
 * Parses a hook's payload, if it is text. A string too long to be of use is passed over unread, as if it were
 * missing. Throws for what is not JSON, or is too large even so.
 */
export function readHookPayload(payload: unknown): unknown {
  if (typeof payload !== "string") return payload;
  const json = payload.length > LONGEST_TEXT ? withoutLongStrings(payload) : payload;
  if (json.length > LONGEST_PAYLOAD) throw new RangeError("The hook's input is too large.");
  // Windows PowerShell puts a byte order mark before what it pipes, and trimming drops that.
  return JSON.parse(json.trimStart());
}

/** The payload's fields; none for garbage. */
export function payloadFields(payload: unknown): Fields {
  try {
    return fieldsOf(readHookPayload(payload));
  } catch {
    return {};
  }
}
