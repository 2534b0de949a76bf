import type { StackFrame } from "@firstread/contracts";
import type { Evidence } from "../match/evidence.js";
import type { Resolved } from "../match/mentions.js";
import { type DirectSignal, Tally } from "./shared.js";

/** The frames in this repository's source, each with its depth among those of its trace. */
export function ownFrames({ mentions, corpus }: Evidence): (Resolved<StackFrame> & { depth: number })[] {
  const own = mentions.frames.filter(({ files }) => files.some((file) => corpus.isSource[file]));
  return own.map((frame) => ({
    ...frame,
    depth: own.filter(
      ({ mention }) => mention.trace === frame.mention.trace && mention.depth < frame.mention.depth,
    ).length,
  }));
}

/** Files in a stack trace, innermost first. */
export const stackSignal: DirectSignal = (evidence) => {
  const [nearness, innermost, presence] = [
    new Tally<StackFrame>(),
    new Tally<StackFrame>(),
    new Tally<StackFrame>(),
  ];
  for (const { mention, files, depth } of ownFrames(evidence)) {
    for (const file of files) {
      nearness.add(file, 1 / (1 + depth / 2) / files.length, mention);
      if (depth === 0) innermost.add(file, 1 / files.length, mention);
    }
  }
  for (const { mention, files } of evidence.mentions.frames)
    for (const file of files) presence.add(file, 1 / files.length, mention);
  const isAlone = evidence.analysis.parts.every(({ kind }) => kind !== "prose" && kind !== "code");
  const where = ({ functionName, line }: StackFrame): string =>
    [functionName, line && `line ${line}`]
      .filter(Boolean)
      .map((part) => `, ${part}`)
      .join("");
  return [
    {
      name: "stack.innermost",
      value: innermost.most,
      explain: innermost.explain((frame) => `innermost stack frame${where(frame)}`),
    },
    { name: "stack.alone", value: (file) => (isAlone ? innermost.most(file) : 0) },
    {
      name: "stack.nearness",
      value: nearness.most,
      explain: nearness.explain((frame) => `in the stack trace${where(frame)}`),
    },
    {
      name: "stack.present",
      value: presence.most,
      explain: presence.explain((frame) => `in the stack trace${where(frame)}`),
    },
  ];
};
