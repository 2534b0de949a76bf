import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { assistant, toolUse, user } from "../../test/conversation.js";
import { readTranscript } from "./transcript.js";

function gist(records, lineEnd = "\n", start = "") {
  const text = start + records.map((record) => JSON.stringify(record)).join(lineEnd);
  const entries = readTranscript(join(makeFolder({ log: text }), "log"));
  return entries.map((entry) => `${entry.kind} ${entry.text ?? entry.call?.name ?? entry.callId}`);
}

const CLAUDE = [
  user("lost"),
  { type: "system", subtype: "compact_boundary" },
  { ...user("summary"), isCompactSummary: true },
  user([{ type: "text", text: "fix it" }]),
  { ...assistant("a subagent's"), isSidechain: true },
  assistant("on it", toolUse("Read", {}, "one")),
  user([{ type: "tool_result", tool_use_id: "one", content: "x".repeat(9000) }]),
  user([{ type: "tool_result", tool_use_id: "two", is_error: true }]),
];

it("reads Claude Code's since its last compaction, however it is saved", () => {
  const expected = ["reply summary", "prompt fix it", "reply on it", "call Read", "refusal two"];
  expect(gist(CLAUDE)).toEqual(expected);
  expect(gist(CLAUDE.slice(2), "\r\n", "\uFEFF")).toEqual(expected);
});

it("reads Codex's, Cursor's and Gemini's", () => {
  const item = (payload) => ({ type: "response_item", payload });
  expect(
    gist([
      item({ type: "message", role: "developer", content: [{ text: "rules" }] }),
      item({ type: "message", role: "user", content: [{ type: "input_text", text: "fix it" }] }),
      item({ type: "function_call", name: "shell", arguments: "{}" }),
      item({ type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] }),
    ]),
  ).toEqual(["prompt fix it", "call shell", "reply done"]);
  expect(gist([{ role: "assistant", message: { content: [{ type: "text", text: "done" }] } }])).toEqual([
    "reply done",
  ]);
  expect(
    gist([
      { id: "0", type: "user", content: "replaced" },
      { $set: { messages: [{ id: "1", type: "user", content: [{ text: "fix it" }] }] } },
      { id: "2", type: "gemini", content: "undone", toolCalls: [{ name: "read_file" }] },
      { $rewindTo: "2" },
      { id: "3", type: "gemini", content: "done" },
    ]),
  ).toEqual(["prompt fix it", "reply done"]);
});

it("gives nothing for a missing file or a folder", () => {
  expect([undefined, "/no/such/file", makeFolder()].flatMap(readTranscript)).toEqual([]);
});

it("keeps the sound records among any others", () => {
  const key = fc.constantFrom(
    "type",
    "message",
    "content",
    "payload",
    "text",
    "toolCalls",
    "name",
    "role",
    "$set",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "user", "assistant", "gemini", "response_item", "tool_use", "message"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
  fc.assert(
    fc.property(fc.array(value), (junk) => gist([...junk, user("the last")]).at(-1) === "prompt the last"),
    seconds > 0 ? { numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 } : { seed: 18, numRuns: 200 },
  );
});
