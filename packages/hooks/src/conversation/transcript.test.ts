import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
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

it("reads only the last 50,000 lines, however short or broken they are", () => {
  expect(gist([user("lost"), ...Array(49_999).fill(0), user("kept")])).toEqual(["prompt kept"]);
  expect(gist([user("kept")], "\n", '"\n'.repeat(6 << 20))).toEqual(["prompt kept"]);
});

it("gives nothing for a missing file or a folder", () => {
  expect([undefined, "/no/such/file", makeFolder()].flatMap(readTranscript)).toEqual([]);
});
