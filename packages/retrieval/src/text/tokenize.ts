import { stemmer } from "stemmer";
import { remembered } from "../remember.js";

/** A written word, such as `parseURLs`, as the index sees it. */
interface Word {
  /** The whole word, folded and stemmed, so that `parse_url` and `parseURLs` meet. */
  whole: string;
  /** Its pieces, and the whole when there are several. */
  terms: string[];
  /** How each term was written. */
  spellings: string[];
}

const MAX_WORD_LENGTH = 64;
const NON_ASCII = /[\u0080-\uffff]/;
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u30fc\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const ASCII_PIECE = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const CYRILLIC_ENDING = /(?<=[а-я]{3})(?:ами|ями|ого|его|ому|ыми|[аеиоуыья][вемихюя]|[аеиоуыьюя])$/;
/** What Porter's rules can change. One test is ten times cheaper than trying each of them. */
const ENGLISH_ENDING = /(?:[sey]|ed|ing|[al]l|ful|[clg]i|iti|[eo]r|ion|ism|ic|[ae]nt|ou)$/;

/** Runs of characters that may hold words. Cheap on ASCII; {@link readWords} sorts out the rest. */
export function wordRuns(text: string): string[] {
  return text.match(/[\w\u0080-\uffff]+/g) ?? [];
}

function stem(piece: string): string {
  if (piece.length < 4) return piece;
  if (NON_ASCII.test(piece)) return piece.replace(CYRILLIC_ENDING, "");
  return ENGLISH_ENDING.test(piece) ? stemmer(piece) : piece;
}

/** Names share their pieces, so the stems of those are remembered, up to this many. */
const REMEMBERED_STEMS = 20_000;
const stemPiece = remembered((piece: string) => stem(piece.toLowerCase()), REMEMBERED_STEMS);

function isTelling(piece: string): boolean {
  // Numbers matter as status and error codes; shorter and longer ones are counts and data.
  const isNumber = piece.charCodeAt(0) <= 57 && /^\d+$/.test(piece);
  return isNumber ? piece.length >= 3 && piece.length <= 5 : piece.length >= 2;
}

function addWord(words: Word[], written: string, pieces: string[] | null): void {
  if (!pieces) return;
  let joined = "";
  for (const piece of pieces) joined += piece.toLowerCase();
  if (joined.length > MAX_WORD_LENGTH || !isTelling(joined)) return;
  const word: Word = { whole: stem(joined), terms: [], spellings: [] };
  if (pieces.length > 1) {
    for (const piece of pieces) {
      if (!isTelling(piece)) continue;
      word.terms.push(stemPiece(piece));
      word.spellings.push(piece);
    }
  }
  word.terms.push(word.whole);
  word.spellings.push(written);
  words.push(word);
}

/** Scripts without spaces are indexed as overlapping pairs of characters, which needs no dictionary. */
function addCharacterPairs(words: Word[], run: string): void {
  const characters = [...run];
  for (let at = 0; at < Math.max(1, characters.length - 1); at++) {
    const pair = characters[at] + (characters[at + 1] ?? "");
    words.push({ whole: pair, terms: [pair], spellings: [pair] });
  }
}

let unicodePatterns: { run: RegExp; piece: RegExp } | undefined;

function addUnicodeWords(words: Word[], run: string): void {
  // Compiled on first use: Unicode classes cost milliseconds, which an ASCII task need not pay.
  unicodePatterns ??= {
    run: new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, "gu"),
    piece: /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu,
  };
  const patterns = unicodePatterns;
  const normal = run.normalize("NFKC");
  for (let match = patterns.run.exec(normal); match; match = patterns.run.exec(normal)) {
    const text = match[0];
    if (match[1]) {
      addCharacterPairs(words, text);
    } else {
      const unaccented = text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
      addWord(words, text, unaccented.match(NON_ASCII.test(unaccented) ? patterns.piece : ASCII_PIECE));
    }
  }
}

/** The words in one of {@link wordRuns}. */
export function readWords(run: string): Word[] {
  const words: Word[] = [];
  if (NON_ASCII.test(run)) addUnicodeWords(words, run);
  else if (run.length <= 2 * MAX_WORD_LENGTH) addWord(words, run, run.match(ASCII_PIECE));
  return words;
}

/** Splits text into search terms: identifiers by case and underscore and also whole, stemmed, in any script. */
export function tokenize(text: string): string[] {
  const terms: string[] = [];
  for (const run of wordRuns(text)) for (const word of readWords(run)) terms.push(...word.terms);
  return terms;
}

/** A name without its case and separators, so that `no-unused-vars` equals `NoUnusedVars`. Not stemmed. */
export function foldName(name: string): string {
  return name.replace(/[^A-Za-z0-9\u0080-\uffff]/g, "").toLowerCase();
}

/** The terms of a path: those of each segment, and each segment whole. The extension says little and is left out. */
export function tokenizePath(path: string): string[] {
  return path
    .replace(/(?<=[^/])\.[^./]+$/, "")
    .split("/")
    .flatMap((segment) => {
      const terms = tokenize(segment);
      return /[^\W_][-. ][^\W_]/.test(segment) ? [...terms, stem(foldName(segment))] : terms;
    });
}
