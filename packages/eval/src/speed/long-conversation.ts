import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { taskText } from "../suite/task.js";
import type { Timed } from "./programs.js";
import type { Rig } from "./rig.js";

const TRANSCRIPT_BYTES = 10_000_000;
const READS_PER_TURN = 4;
const LINES_PER_READ = 150;

/** One turn as Claude Code records it: a prompt, a few reads with their results, and a reply. */
function turnRecords(rig: Rig, turn: number): object[] {
  const task = rig.task(-turn);
  const cwd = rig.subject.folder;
  const record = (type: string, content: unknown, rest?: object) => ({
    type,
    cwd,
    message: { role: type, content },
    ...rest,
  });
  const reads = rig.fixedFiles(-turn).slice(0, READS_PER_TURN);
  return [
    record("user", taskText(task, "title")),
    ...reads.flatMap((file_path) => {
      const id = rig.newName("call");
      const content = readFileSync(file_path, "utf8").split("\n").slice(0, LINES_PER_READ).join("\n");
      return [
        record("assistant", [{ type: "tool_use", id, name: "Read", input: { file_path } }]),
        record("user", [{ type: "tool_result", tool_use_id: id, content }], {
          toolUseResult: { type: "text", file: { filePath: file_path, content } },
        }),
      ];
    }),
    record("assistant", [{ type: "text", text: task.task }]),
  ];
}

/** Makes up a transcript of 10 MB from the tasks, and gives a way to send the events that follow it. */
export function longConversation(rig: Rig): (event: string, fields?: object) => Promise<Timed> {
  const session_id = rig.newName("conversation");
  const transcript_path = join(rig.scratch, `${session_id}.jsonl`);
  let text = "";
  for (let turn = 1; text.length < TRANSCRIPT_BYTES; turn++)
    for (const record of turnRecords(rig, turn)) text += `${JSON.stringify(record)}\n`;
  writeFileSync(transcript_path, text);
  return (event, fields) => rig.hook(event, { session_id, transcript_path, ...fields });
}
