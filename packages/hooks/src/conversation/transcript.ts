import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { type Entry, entriesOf } from "./records.js";

/** Only this much of a transcript's end is read. A model's context holds less. */
const TAIL_BYTES = 12 << 20;
/** Each line costs time however short it is, and most of all if it is broken. */
const MOST_LINES = 50_000;
/** A longer line is a file or an image. */
const LONGEST_LINE_BYTES = 400_000;
/** Tools' results are most of a transcript, and of them only a refusal matters. These marks stand near a line's start. */
const RESULT =
  /"(?:tool_result|progress|function_call_output|custom_tool_call_output|file-history-snapshot|reasoning|thinking)"/;
const HEAD_BYTES = 600;
const LONGEST_REFUSAL_BYTES = 4000;

function readTail(path: string): Buffer {
  // Without this flag, opening a named pipe would wait for ever.
  const file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    const { size } = fstatSync(file);
    const tail = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return tail.subarray(0, readSync(file, tail, 0, tail.length, size - tail.length));
  } finally {
    closeSync(file);
  }
}

/** Oldest first. */
function lastLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let end = bytes.length; end > 0 && lines.length < MOST_LINES; ) {
    const start = bytes.lastIndexOf(10, end - 1) + 1;
    lines.push(bytes.subarray(start, end));
    end = start - 1;
  }
  return lines.reverse();
}

function isWorthParsing(line: Buffer): boolean {
  if (!line.includes('"')) return false;
  if (line.length <= LONGEST_REFUSAL_BYTES) return true;
  if (line.length > LONGEST_LINE_BYTES) return false;
  return !RESULT.test(line.toString("latin1", 0, HEAD_BYTES)) || line.includes('"tool_use"');
}

function parseLine(line: Buffer): Entry[] {
  try {
    return entriesOf(JSON.parse(line.toString().trimStart()));
  } catch {
    // The first line may be cut, and the last still being written.
    return [];
  }
}

/** What the model still has of a conversation, oldest first. A missing or malformed transcript gives less, or nothing. */
export function readTranscript(path: string | undefined): Entry[] {
  let bytes: Buffer;
  try {
    bytes = path === undefined ? Buffer.of() : readTail(path);
  } catch {
    return [];
  }
  const entries: Entry[] = [];
  const firstWithId = new Map<string | undefined, number>();
  const keep = (count: number): void => {
    for (const { id } of entries.splice(count))
      if ((firstWithId.get(id) ?? -1) >= count) firstWithId.delete(id);
  };
  for (const line of lastLines(bytes)) {
    for (const entry of isWorthParsing(line) ? parseLine(line) : []) {
      if (entry.kind === "compaction") keep(0);
      else if (entry.kind === "rewind") keep(firstWithId.get(entry.to) ?? entries.length);
      else {
        if (!firstWithId.has(entry.id)) firstWithId.set(entry.id, entries.length);
        entries.push(entry);
      }
    }
  }
  return entries;
}
