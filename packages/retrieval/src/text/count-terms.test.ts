import type { FileFacts } from "@firstread/contracts";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createTermCounter } from "./count-terms.js";
import { splitPassages } from "./passages.js";
import { termKey } from "./term-key.js";
import { foldName, readWords, tokenize, wordRuns } from "./tokenize.js";

/** Each passage's counts by key, worked out from strings. */
function plainCounts(text: string, facts: FileFacts | undefined) {
  return splitPassages(text, facts).map(({ spans, name, isDefinition, references }) => {
    const words = wordRuns(spans.map(({ start, end }) => text.slice(start, end)).join("")).flatMap(readWords);
    const terms = [
      ...words.flatMap((word) => word.terms),
      ...words.slice(1).map((word, at) => `${words[at].whole} ${word.whole}`),
      ...tokenize(name).map((term) => `n:${term}`),
      ...(isDefinition ? [`d:${foldName(name)}`] : []),
      ...references.map((reference) => `r:${foldName(reference)}`),
    ];
    const counts = {};
    for (const key of terms.map(termKey)) counts[key] = Math.min((counts[key] ?? 0) + 1, 255);
    return { length: words.length, counts };
  });
}

function counted(counter, text: string, facts: FileFacts | undefined) {
  const { lengths, keys, counts } = counter.count(text, facts, true);
  return [...lengths].map((length, passage) => {
    const entries = [];
    for (let at = keys.offsets[passage]; at < keys.offsets[passage + 1]; at++)
      entries.push([keys.values[at], counts[at]]);
    expect(new Set(entries.map(([key]) => key)).size).toBe(entries.length);
    return { length, counts: Object.fromEntries(entries) };
  });
}

it("counts what the tokenizer finds, and reports every word", () => {
  const word = fc.constantFrom(
    "parseURLs",
    "parse_url",
    "total",
    "x",
    "404",
    "größe",
    "请求失败",
    "_",
    "запросы",
  );
  const text = fc.array(fc.oneof(word, fc.constantFrom(" ", "\n", ".", "\u00a0")), {
    maxLength: 60,
    size: "max",
  });
  const line = fc.integer({ min: 1, max: 6 });
  const range = fc
    .tuple(word, line, fc.nat(3))
    .map(([name, startLine, more]) => ({ name, startLine, endLine: startLine + more }));
  const facts = fc.record({
    symbols: fc.array(range, { maxLength: 3 }),
    testCases: fc.array(range, { maxLength: 2 }),
    references: fc.array(fc.record({ name: word, line })),
  });
  const counter = createTermCounter();
  const reported = new Set<string>();
  const property = fc.property(text, fc.option(facts, { nil: undefined }), (pieces, given) => {
    const source = pieces.join("");
    expect(counted(counter, source, given)).toEqual(plainCounts(source, given));
    for (const term of counter.takeNewWords()) reported.add(term);
    expect(tokenize(source).filter((term) => !reported.has(term))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it("counts the same while its tables grow and start again", () => {
  const words = Array.from({ length: 6000 }, (_, at) => `word${at.toString(36)} again`).join("\n");
  const tooLong = Array.from({ length: 45 }, (_, at) => `${at}${"z".repeat(100_000)}`).join(" ");
  const text = [words, tooLong, words].join("\n");
  expect(counted(createTermCounter(), text, undefined)).toEqual(plainCounts(text, undefined));
});

it("gives each line to the innermost definition around it", () => {
  const text = "top\nouter\ninner\nouter\nend";
  const symbols = [
    { name: "A", startLine: 2, endLine: 4 },
    { name: "b", startLine: 3, endLine: 3 },
  ];
  const passages = splitPassages(text, { symbols, testCases: [], references: [{ name: "c", line: 4 }] });
  expect(passages.map(({ spans }) => spans.map(({ start, end }) => text.slice(start, end)))).toEqual([
    ["top\n", "end"],
    ["outer\n", "outer\n"],
    ["inner\n"],
  ]);
  expect(passages.map(({ references }) => references)).toEqual([[], ["c"], []]);
});
