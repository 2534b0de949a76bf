import { writeFileSync } from "node:fs";
import { mutated, seeded } from "@firstread/testing/fuzz";
import fc from "fast-check";
import { expect, it } from "vitest";
import { assistant, conversation, makeShop, TASK, toolUse, user } from "../../test/conversation.js";
import { readTranscript } from "./transcript.js";

const RECORDS = [
  user("fix src/tax.js"),
  { ...assistant("see src/banner.js", toolUse("Read", { file_path: "src/tax.js" })), cwd: "." },
  assistant(
    toolUse("Bash", { command: "cd src && cat tax.js" }),
    toolUse("ExitPlanMode", { plan: "tax.js" }),
  ),
  user([{ type: "tool_result", tool_use_id: "call", is_error: true }]),
  { type: "system", subtype: "compact_boundary" },
  {
    type: "response_item",
    payload: { type: "function_call", name: "shell", arguments: '{"command":["cat","a"]}' },
  },
  { id: "1", type: "gemini", content: "done", toolCalls: [{ name: "read_file", args: { file_path: "a" } }] },
  { $set: { messages: [{ id: "1", type: "user", content: [{ text: "fix it" }] }] } },
  { $rewindTo: "1" },
];

const junk = fc.constantFrom(
  undefined,
  null,
  1,
  "",
  "\0",
  "user",
  "tool_use",
  "x".repeat(5000),
  [],
  [null],
  {},
);
const withJunk = fc.tuple(fc.constantFrom(...RECORDS), fc.nat(16), junk).map(([record, at, value]) => {
  let seen = 0;
  return JSON.stringify(record, (_, field) => (seen++ === at ? value : field)) ?? "";
});
const broken = mutated(
  RECORDS.map((record) => JSON.stringify(record)),
  ["{", "]", '"', "\\", "\\u0000", "\n", "\r", "\uFEFF", "../"],
);

it("keeps the sound records among any others, and the prompt hook meets no error", async () => {
  const errors = [];
  const chat = conversation(makeShop(), { onError: (error) => errors.push(error) });
  const property = fc.asyncProperty(fc.array(fc.oneof(withJunk, broken), { minLength: 4 }), async (lines) => {
    writeFileSync(chat.transcript, [...lines, JSON.stringify(user("the last"))].join("\n"));
    expect(readTranscript(chat.transcript).at(-1)).toMatchObject({ kind: "prompt", text: "the last" });
    await chat.prompt(TASK);
    expect(errors.splice(0)).toEqual([]);
  });
  await fc.assert(property, seeded(40));
});
