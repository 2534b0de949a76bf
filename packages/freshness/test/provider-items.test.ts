import { makeFolder, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { openFreshness } from "../src/index.js";

const OLD = "export function rate() {\n  return OLD_RATE;\n}\n";
const USER = { role: "user", content: "Fix it" };

/** The request after the file has changed, for a conversation that was prepared once before that. */
async function afterChange(messages, policy = "append") {
  const root = makeFolder({ "src/a.ts": OLD });
  const session = openFreshness({ root, policy });
  expect((await session.prepare(messages)).messages).toEqual(messages);
  writeFiles(root, { "src/a.ts": OLD.replace("OLD_", "NEW_") });
  return { session, sent: (await session.prepare(messages)).messages };
}

describe("Responses", () => {
  const printed = (stdout) => ({ stdout, stderr: "", outcome: { type: "exit", exit_code: 0 } });
  const shell = (commands, outputs) => [
    { type: "shell_call", call_id: "c", action: { commands } },
    { type: "shell_call_output", call_id: "c", output: outputs.map(printed) },
  ];
  const local = {
    type: "local_shell_call",
    id: "i",
    call_id: "c",
    action: { command: ["cat", "a.ts"], working_directory: "src" },
  };

  it.each([
    ["shell_call", shell(["cat src/a.ts"], [OLD])],
    ["one of several commands", shell(["pwd", "cat src/a.ts"], ["/w\n", OLD])],
    ["local_shell_call", [local, { type: "local_shell_call_output", id: "c", output: OLD }]],
    [
      "Codex's answer to local_shell_call",
      [local, { type: "function_call_output", call_id: "c", output: OLD }],
    ],
  ])("corrects a read by %s", async (_, items) => {
    const { sent } = await afterChange([USER, ...items]);
    expect(sent).toEqual([USER, ...items, { role: "user", content: expect.stringContaining("NEW_RATE") }]);
  });

  it("rewrites only the entry of the command that read", async () => {
    const { sent } = await afterChange(
      [USER, ...shell(["pwd", "cat src/a.ts", "id"], ["/w\n", OLD, "me\n"])],
      "strict",
    );
    expect(sent[2].output).toEqual(["/w\n", expect.stringMatching(/firstread/), "me\n"].map(printed));
    expect(JSON.stringify(sent)).not.toContain("OLD_RATE");
  });

  it.each([{ type: "item_reference", id: "fc_1" }, { id: "fc_1" }])(
    "passes on the result of %j",
    async (item) => {
      const messages = [USER, item, { type: "function_call_output", call_id: "c", output: OLD }];
      expect((await afterChange(messages)).sent).toEqual(messages);
    },
  );
});

describe("a call from the model's script", () => {
  const exchange = (id, type) => [
    {
      role: "assistant",
      content: [{ type: "tool_use", id, name: "bash", input: { command: "cat src/a.ts" }, caller: { type } }],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: OLD }] },
  ];
  const scripted = exchange("s", "code_execution_20250825");
  const next = [{ role: "assistant", content: "Done." }, USER];

  it.each(["append", "strict"])("is not tracked under %s", async (policy) => {
    const messages = [USER, ...scripted, ...next];
    expect((await afterChange(messages, policy)).sent).toEqual(messages);
  });

  it("holds back a note while it ends the list", async () => {
    const messages = [USER, ...exchange("d", "direct"), ...scripted];
    const { session, sent } = await afterChange(messages);
    expect(sent).toEqual(messages);
    expect((await session.prepare([...messages, ...next])).messages).toEqual([
      ...messages,
      ...next,
      { role: "user", content: expect.stringContaining("NEW_RATE") },
    ]);
  });
});
