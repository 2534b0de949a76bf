// Files of keys and values. Their formats differ in punctuation, but all put a key on a line and nest by indenting.
import type { KeySpace } from "@firstread/contracts";
import { withoutGrammar } from "../language.js";
import type { TextFacts } from "../text-facts.js";

const ENTRY =
  /^([ \t]*)(?:export )?(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)'|([\w.-]+))[ \t]*(?::|=>?)(.*)/gm;
const GETTEXT = /^msgid ((?:"(?:[^"\\\n]|\\.)*"\n?)+)(?:.+\n?)*/gm;
const ANDROID = /<(string|plurals|string-array)\s[^<>]*?name="([\w.]+)"[^<>]*?(?:\/>|>[\s\S]*?(?:<\/\1>|$))/g;
const LOCALE = /^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$/;
const OPENS_GROUP = /^\s*(?:[{[]|array\(|&\w+)?\s*(?:#.*)?$/;
const BLOCK_TEXT = /^\s*[|>][-+]?\s*$/;

const unescaped = (text: string): string => text.replace(/\\(["'/\\])/g, "$1");

function addEntry(out: TextFacts, space: KeySpace, path: string[], start: number, end: number): void {
  const name = path.at(-1) ?? "";
  if (name === "" || name.length > 200) return;
  out.define(name, "constant", start, end, path.slice(0, -1).join("."));
  out.declareKey(space, path.join("."), start);
}

function readNested(out: TextFacts, space: KeySpace): void {
  const { text } = out;
  const open: { indent: number; name: string }[] = [];
  let textEnd = 0;
  for (const { 0: line, 1: indent = "", 2: a, 3: b, 4: c, 5: value = "", index } of text.matchAll(ENTRY)) {
    if (index < textEnd) continue;
    while ((open.at(-1)?.indent ?? -1) >= indent.length) open.pop();
    const name = unescaped(a ?? b ?? c ?? "");
    const isAssigned = /^\S+=$/.test(line);
    if (OPENS_GROUP.test(value) && !isAssigned) {
      // Rails puts the whole catalogue under its language.
      if (indent !== "" || !LOCALE.test(name) || space !== "text") open.push({ indent: indent.length, name });
      continue;
    }
    textEnd = index + line.length;
    if (BLOCK_TEXT.test(value)) {
      const block = new RegExp(`(?:\\n+${indent}[ \\t].*)*`, "y");
      block.lastIndex = textEnd;
      textEnd += block.exec(text)?.[0].length ?? 0;
    }
    const path = [...open.map((group) => group.name), name];
    // ARB describes each message under its key with an `@`.
    if (!path[0]?.startsWith("@")) addEntry(out, space, path, index, textEnd);
  }
}

/** A catalogue of translations: JSON, YAML, gettext, a PHP array, properties, or Android's or Apple's strings. */
export const translations = withoutGrammar((out) => {
  if (/^msgid "/m.test(out.text)) {
    for (const { 0: entry, 1: quoted = "", index } of out.text.matchAll(GETTEXT))
      addEntry(
        out,
        "text",
        [unescaped(quoted.trim().replace(/^"|"\n"|"$/g, ""))],
        index,
        index + entry.length,
      );
  } else if (out.text.includes("<resources")) {
    for (const { 0: entry, 2: name = "", index } of out.text.matchAll(ANDROID))
      addEntry(out, "text", [name], index, index + entry.length);
  } else readNested(out, "text");
});

/** Settings or environment variables, as properties, YAML or an example of a `.env` file. */
export const settings = withoutGrammar((out) =>
  readNested(out, /^(?:export )?[A-Z][A-Z\d_]*=/m.test(out.text) ? "environment" : "setting"),
);
