import { closeMatches, type TextIndex } from "@firstread/contracts";

const SHORTEST = 5;
/** A slip in a word's ending can keep it from being stemmed. */
const LONGEST_ENDING = 3;

/** Indexed words that a term may be a slip for, closest first. Its first letter is taken to be right. */
export function closeWords(term: string, text: TextIndex, mayHaveEnding = false): string[] {
  if (term.length < SHORTEST) return [];
  const words = text
    .wordsWithPrefix(term.slice(0, 1))
    .filter(({ length }) => length <= term.length + 2 && length >= term.length - 5);
  const forms = mayHaveEnding ? [term, term.slice(0, -2), term.slice(0, -LONGEST_ENDING)] : [term];
  return [
    ...new Set(forms.filter(({ length }) => length >= SHORTEST).flatMap((form) => closeMatches(form, words))),
  ];
}

/** Whether letters were swapped, or one was dropped or added. A changed letter too often makes another real word. */
export function isSlipOf(typed: string, word: string): boolean {
  const [shorter = "", longer = ""] = [typed, word].sort((a, b) => a.length - b.length);
  if (shorter.length === longer.length) return [...shorter].sort().join() === [...longer].sort().join();
  return (
    shorter.length >= SHORTEST &&
    [...longer].some((_, at) => longer.slice(0, at) + longer.slice(at + 1) === shorter)
  );
}
