/**
 * Besides plain words the index holds terms with a prefix, and phrases of two words joined by a space.
 * The tokenizer never yields a colon or a space, so the kinds cannot meet.
 */
export const FIELDS = {
  /** A word in the name of a definition or test case. */
  nameWord: "n:",
  /** The folded name of a definition. */
  definition: "d:",
  /** The folded name of something called, used as a type or inherited from. */
  reference: "r:",
} as const;

function avalanche(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** The key of a phrase, from the keys of its two words. */
export function phraseKey(first: number, second: number): number {
  return avalanche(Math.imul(first, 0x9e3779b1) + second);
}

/**
 * A term's 32-bit key. Keys sort and merge as typed arrays, which strings cannot; the price is that
 * in an index of a million terms, one absent term in 4,000 matches some other term's passages.
 */
export function termKey(term: string): number {
  const space = term.indexOf(" ");
  if (space >= 0) return phraseKey(termKey(term.slice(0, space)), termKey(term.slice(space + 1)));
  return fieldKey("", term);
}

function hashOn(start: number, text: string): number {
  let hash = start;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** The key of one word with a prefix, without joining the two. */
export function fieldKey(prefix: string, word: string): number {
  return avalanche(hashOn(hashOn(0x811c9dc5 | 0, prefix), word));
}
