import { createHash } from "node:crypto";
import { type Editor, type EntryState, type Memo, Uneditable } from "./editor.js";

const unixLines = (text: string): string => text.replaceAll("\r\n", "\n");
const hashOf = (text: string): string => createHash("sha256").update(unixLines(text)).digest("hex");

/** A file that is ours to its last line. It is known by its first line, or the one after `#!`. */
export function wholeFile(source: string): Editor {
  const opening = /^(?:#!.*\n)?.*\n/.exec(source)?.[0] ?? source;
  function state(text: string, { notes }: Memo): EntryState {
    if (text === "") return "absent";
    if (unixLines(text) === source) return "current";
    const isOurs = notes.hash ? notes.hash === hashOf(text) : unixLines(text).startsWith(opening);
    return isOurs ? "outdated" : "custom";
  }
  return {
    snippet: source.trimEnd(),
    state,
    add(text, memo) {
      if (["current", "custom"].includes(state(text, memo))) return text;
      memo.notes.hash = hashOf(source);
      return source;
    },
    remove: (text, memo) => (state(text, memo) === "custom" ? text : ""),
  };
}

/** A whole file under a name that the client chooses, where another tool's file may already be. */
export function sharedName(source: string): Editor {
  const editor = wholeFile(source);
  const isForeign = (text: string): boolean => text !== "" && !text.includes("firstread");
  return {
    ...editor,
    state: (text, memo) => (isForeign(text) ? "absent" : editor.state(text, memo)),
    add(text, memo) {
      if (isForeign(text))
        throw new Uneditable("is another hook, and the client runs only one for each event");
      return editor.add(text, memo);
    },
  };
}
