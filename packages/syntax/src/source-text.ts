// Reading a name from the text is several times cheaper than asking the wasm side for its nodes.

const MAX_QUALIFIER_PARTS = 12;
const MAX_TYPE_ARGUMENTS_LENGTH = 500;

function isWordCode(code: number): boolean {
  const lower = code | 32;
  if ((lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36) return true;
  return code > 160 && code !== 0xfeff;
}

/** Where the word that ends at `end` starts; `end` if there is none. */
export function wordStart(text: string, end: number): number {
  let start = end;
  while (isWordCode(text.charCodeAt(start - 1))) start--;
  return start;
}

/** Where the word that starts at `start` ends. */
export function wordEnd(text: string, start: number): number {
  let end = start;
  while (isWordCode(text.charCodeAt(end))) end++;
  return end;
}

/** The end of the last visible character before `index`. */
export function skipSpaceBack(text: string, index: number): number {
  let at = index;
  while (text.charCodeAt(at - 1) <= 32) at--;
  return at;
}

/** Steps back over `<...>` or `::<...>`, if that is what ends at `end`. */
export function skipTypeArgumentsBack(text: string, end: number): number {
  if (text[end - 1] !== ">") return end;
  let depth = 0;
  for (let at = end - 1; at > 0 && at > end - MAX_TYPE_ARGUMENTS_LENGTH; at--) {
    if (text[at] === ">" && text[at - 1] !== "-" && text[at - 1] !== "=") depth++;
    else if (text[at] === "<" && --depth === 0) return text.endsWith("::", at) ? at - 2 : at;
  }
  return end;
}

/** `endsWith` is a call out of optimised code, so the last character is compared first. */
function endsAt(text: string, end: number, ending: string): boolean {
  return (
    text.charCodeAt(end - 1) === ending.charCodeAt(ending.length - 1) &&
    (ending.length === 1 || text.endsWith(ending, end))
  );
}

/** The dotted name before the name at `index`, `?` for another expression, or nothing. */
export function qualifierBefore(
  text: string,
  index: number,
  separators: string[],
  commentEnds: Set<number>,
): string | undefined {
  let qualifier: string | undefined;
  let at = index;
  for (let parts = 0; parts < MAX_QUALIFIER_PARTS; parts++) {
    const before = skipSpaceBack(text, at);
    const separator = separators.find((candidate) => endsAt(text, before, candidate));
    if (!separator || commentEnds.has(before) || (text[before - 1] === "." && text[before - 2] === "."))
      return qualifier;
    // With a space after it, an arrow introduces a return type.
    if (separator === "->" && before < at) return qualifier;
    const separatorStart = before - separator.length;
    const spaced = skipSpaceBack(text, separatorStart);
    if (!qualifier && endsAt(text, spaced, "super()")) return "super";
    const end = separator === "::" ? skipTypeArgumentsBack(text, spaced) : spaced;
    const start = wordStart(text, end);
    // A leading `\` or `::` names the root namespace.
    if (separator === "\\" || separator === "::") {
      const isRoot = spaced < separatorStart || (start === end && !")>]".includes(text[end - 1] ?? " "));
      if (isRoot) return qualifier;
    }
    if (start === end || commentEnds.has(end) || (text.charCodeAt(start) - 48) >>> 0 < 10) return "?";
    // PHP's `$this` is `this`; in languages without `\` paths a `$` is part of the name.
    const word = text.slice(text[start] === "$" && separators.includes("\\") ? start + 1 : start, end);
    qualifier = qualifier ? `${word}.${qualifier}` : word;
    at = start;
  }
  return "?";
}

/** The offset at which each line starts. */
export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** The 1-based line of an offset. */
export function lineAt(lineStarts: number[], index: number): number {
  let low = 0;
  let high = lineStarts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((lineStarts[middle] ?? 0) <= index) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Replaces text with spaces, keeping its lines and offsets. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}

/** `indexOf` for positions that only rise. It remembers its answer, so a far or missing word is sought once. */
export function forwardFinder(text: string, word: string): (from: number) => number {
  let found: number | undefined;
  return (from) => {
    if (found === undefined || (found >= 0 && found < from)) found = text.indexOf(word, from);
    return found;
  };
}
