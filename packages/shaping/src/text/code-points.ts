const SURROGATE = /[\ud800-\udfff]/;

/** Python's whitespace, as the inside of a character class. Unlike `\s` it has U+1C-1F and U+85, not U+FEFF. */
export const WHITESPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const ONE_WHITESPACE = new RegExp(`[${WHITESPACE}]`);

/** Whether positions in code units may differ from those in code points. */
export function hasSurrogates(text: string): boolean {
  return SURROGATE.test(text);
}

/** How many code units the code point at a position takes. */
function widthAt(text: string, at: number): 1 | 2 {
  return (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
}

/** A text's length in code points. */
export function codePointLength(text: string): number {
  if (!hasSurrogates(text)) return text.length;
  let length = 0;
  for (let at = 0; at < text.length; at += widthAt(text, at)) length++;
  return length;
}

/** The first code points of a text. */
export function codePointPrefix(text: string, length: number): string {
  const units = text.slice(0, length);
  if (!hasSurrogates(units)) return units;
  let end = 0;
  for (let taken = 0; taken < length && end < text.length; taken++) end += widthAt(text, end);
  return text.slice(0, end);
}

/** Orders by code point; `<` would put an emoji before U+E000-FFFF. */
export function compareCodePoints(first: string, second: string): number {
  const shared = Math.min(first.length, second.length);
  for (let at = 0; at < shared; at += widthAt(first, at)) {
    const difference = (first.codePointAt(at) ?? 0) - (second.codePointAt(at) ?? 0);
    if (difference !== 0) return difference;
  }
  return first.length - second.length;
}

/** Walks back from the end, because an anchored pattern is quadratic in a run of inner spaces. */
export function stripTrailingWhitespace(text: string): string {
  let end = text.length;
  while (end > 0 && ONE_WHITESPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
