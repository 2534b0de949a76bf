import { type CodeBlock, labelledBlocks, verdictOn } from "../../rule-text.js";

/** A piece of example code. `isGood` is undefined when nothing says. */
interface Example extends CodeBlock {
  isGood: boolean | undefined;
}

const COMMENT = /(?:^|\s)(?:\/\/+|#+|\/\*+|--|<!--) *(.*)/;

/** A rule's examples. A label before a block, a comment above some lines, or one after a line says which kind it is. */
export function examplesOf(text: string): Example[] {
  return labelledBlocks(text).flatMap(({ label, language, code }) => {
    let isGood = verdictOn(label);
    return code.split("\n").map((line) => {
      const comment = COMMENT.exec(line);
      const said = verdictOn(comment?.[1] ?? "");
      if (comment && !line.slice(0, comment.index).trim()) isGood = said ?? isGood;
      return { language, code: line, isGood: said ?? isGood };
    });
  });
}
