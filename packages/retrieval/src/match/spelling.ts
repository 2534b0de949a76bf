import { closeMatches, type TextIndex } from "@firstread/contracts";

const SHORTEST = 5;
const MOST_SLIPS = 2;
/** A slip in a word's ending can keep it from being stemmed. */
const LONGEST_ENDING = 3;

/** Indexed words that a term may be a slip for, closest first. Its first letter is taken to be right. */
export function closeWords(term: string, text: TextIndex, mayHaveEnding = false): string[] {
  if (term.length < SHORTEST) return [];
  const forms = (mayHaveEnding ? [term, term.slice(0, -2), term.slice(0, -LONGEST_ENDING)] : [term]).filter(
    ({ length }) => length >= SHORTEST,
  );
  const letters = [...new Set((forms.at(-1) ?? "").split(""))];
  const mayBeClose = (word: string): boolean =>
    word.length <= term.length + 2 &&
    word.length >= term.length - 5 &&
    letters.reduce((lacking, letter) => lacking + Number(!word.includes(letter)), 0) <= MOST_SLIPS &&
    forms.some((form) => closeMatches(form, [word]).length > 0);
  const words = text.wordsWithPrefix(term.slice(0, 1), mayBeClose).filter(mayBeClose);
  return [...new Set(forms.flatMap((form) => closeMatches(form, words)))];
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
