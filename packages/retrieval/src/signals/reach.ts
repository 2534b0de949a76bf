import { symbolAt } from "../match/corpus.js";
import type { Feature } from "../rank/model.js";
import { type SpreadSignal, Tally } from "./shared.js";

/** Files that hold what the task's named definitions call, a few steps deep, or extend. */
export const reachSignal: SpreadSignal = ({ index, corpus, words }, { walk }) => {
  const matching = new Tally<number>();
  const byFile = (name: string, reached: Tally<number>, describe: (start: string) => string): Feature => {
    const tally = new Tally<number>();
    for (const [passage, amount, start] of reached.entries()) {
      const file = corpus.fileOf[passage] ?? 0;
      matching.add(
        file,
        amount ** 0.25 * (words.passage(passage, "all") + words.passage(passage, "title")),
        start,
      );
      if (file !== corpus.fileOf[start]) tally.add(file, amount, start);
    }
    return {
      name: `reach.${name}`,
      value: (file) => Math.sqrt(Math.min(1, tally.sum(file))),
      explain: tally.explain((start) => describe(symbolAt(index, start)?.name ?? "")),
    };
  };
  return [
    ...walk.steps.map((reached, step) =>
      byFile(
        `step_${step + 1}`,
        reached,
        (start) => `${step ? "reached by calls from" : "called by"} ${start}`,
      ),
    ),
    byFile("base", walk.bases, (start) => `has a base class of ${start}`),
    { name: "reach.matching", relative: true, value: matching.most },
  ];
};
