const WIDE_RANGES = [
  [0x1100, 0x115f],
  [0x2e80, 0xa4cf],
  [0xac00, 0xd7a3],
  [0xf900, 0xfaff],
  [0xfe30, 0xfe6f],
  [0xff00, 0xff60],
  [0x1f300, 0x1faff],
  [0x20000, 0x3fffd],
] as const;

function characterColumns(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x300) return 1;
  if (code < 0x370) return 0;
  return WIDE_RANGES.some(([first, last]) => code >= first && code <= last) ? 2 : 1;
}

/** About how many terminal columns the text takes. */
export function columns(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let total = 0;
  for (const character of text) total += characterColumns(character);
  return total;
}

/**
 * Shortens text to a number of columns and marks the cut. It ends after a whole entry of a list where
 * it can, since half a reason says nothing and half a line range misleads.
 */
export function clip(text: string, room: number): string {
  if (columns(text) <= room) return text;
  let kept = "";
  let used = 1;
  for (const character of text) {
    used += characterColumns(character);
    if (used > room) break;
    kept += character;
  }
  for (const separator of ["; ", ", ", " "]) {
    const end = text.lastIndexOf(separator, kept.length);
    const least = separator === " " ? kept.length / 2 : 0;
    if (end > least) return `${text.slice(0, end)}…`;
  }
  return `${kept}…`;
}
