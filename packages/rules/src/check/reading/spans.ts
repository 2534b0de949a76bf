import { isPathLike } from "../../mentions.js";

/** The source of a pattern for a list of code spans. */
export const SPANS = "‹\\d+›(?:(?:,| or| and| then)+ (?:the )?‹\\d+›)*";

const BARE_CODE =
  /^(?:[a-z]\w+|System|Console|Date|Math|JSON|Object|Thread)(?:\.\w{2,})+(?:\(\))?$|^\.?\w+\(\)$|^--[a-z-]{3,}$|^@ts-|^[a-z]+!$(?<=(?:ln|dbg|todo|panic)!)/;

/** Replaces code, in backticks or plain to see, by `‹0›` and so on, so that patterns need not mind it. Adds it to `spans`. */
export function mask(prose: string, spans: string[]): string {
  return prose
    .replace(/(?<!`)(["'])(use (?:client|server|strict))\1(?!`)/g, "`$2`")
    .replace(/[‹›]|(?<=`) \([\w./#-]+\.\w+(?:#[\w-]+)?\)/g, "")
    .replace(
      /(`+)(.+?)\1|[^\s`]+/g,
      (word: string, _marks, quoted: string | undefined, at: number, all: string) => {
        const isFolder =
          /^[\w.-]+$/.test(quoted ?? "") &&
          /^ (?:folder|directory)\b/.test(all.slice(at + word.length, at + word.length + 11));
        if (quoted !== undefined) return `‹${spans.push(quoted.trim() + (isFolder ? "/" : "")) - 1}›`;
        const [, open = "", bare = "", close = ""] =
          /^([("']*)(.*?(?:\(\))?)([)"'.,;:!]*)$/.exec(word.slice(0, 200)) ?? [];
        return BARE_CODE.test(bare) || isPathLike(bare, false)
          ? `${open.replace(/["']/g, "")}‹${spans.push(bare) - 1}›${close.replace(/["']/g, "")}`
          : word;
      },
    )
    .replaceAll("’", "'");
}

/** A text with its code spans put back. */
export function spelledOut({ text, spans }: { text: string; spans: string[] }): string {
  return text.replace(/‹(\d+)›/g, (_, at) => spans[Number(at)] ?? "");
}

/** The code spans that a piece of a clause's text stands for. */
export function spansIn(text: string, { spans }: { spans: string[] }): string[] {
  return [...text.matchAll(/‹(\d+)›/g)].map(([, at]) => spans[Number(at)] ?? "");
}
