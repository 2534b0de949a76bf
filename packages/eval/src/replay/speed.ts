import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { percentile } from "../metrics/intervals.js";
import type { ChatMessage } from "./recording.js";
import type { ReplayPolicy } from "./replay-run.js";

/** How long a policy takes to make a request, in milliseconds. */
export interface RequestTimes {
  name: string;
  reads: number;
  requests: number;
  medianMs: number;
  p90Ms: number;
  /** The median of the processor time, which other work on the machine disturbs less. */
  medianCpuMs: number;
}

const READS = 200;
const REQUESTS = 60;
const FUNCTIONS = 20;

function moduleText(file: number): string {
  const body = (at: number) =>
    Array.from({ length: 8 }, (_, line) => `    total += weigh(order, ${file}, ${at}, ${line})\n`);
  const text = (at: number) => `def step_${at}(order, total):\n${body(at).join("")}    return total\n\n\n`;
  return Array.from({ length: FUNCTIONS }, (_, at) => text(at)).join("");
}

/**
 * Times the requests of a conversation that has read 200 Python files of 240 lines. Of every four turns,
 * one has an edit by the agent and one an edit from outside.
 */
export async function measureRequestTimes(policy: ReplayPolicy): Promise<RequestTimes> {
  const root = mkdtempSync(join(tmpdir(), "firstread-replay-"));
  try {
    const history: ChatMessage[] = [{ role: "user", content: "Tune the weights." }];
    const record = (name: string, input: object, content: string) => {
      const id = `call_${history.length}`;
      const call = { id, function: { name, arguments: JSON.stringify(input) } };
      history.push({ role: "assistant", tool_calls: [call] }, { role: "tool", tool_call_id: id, content });
    };
    for (let file = 0; file < READS; file++) {
      const [path, text] = [`module_${file}.py`, moduleText(file)];
      writeFileSync(join(root, path), text);
      const rows = text.split("\n").map((line, at) => `${String(at + 1).padStart(6)}\t${line}`);
      record("str_replace_editor", { command: "view", path }, rows.join("\n"));
    }
    const prepare = policy.open(root, root);
    await prepare(history);

    const [times, cpuTimes]: [number[], number[]] = [[], []];
    for (let turn = 0; turn < REQUESTS; turn++) {
      const path = `module_${turn * 3}.py`;
      const [old_str, new_str] = [`weigh(order, ${turn * 3}, 7, 3)`, `weigh(order, ${turn}) * 2`];
      if (turn % 2 === 0)
        writeFileSync(join(root, path), readFileSync(join(root, path), "utf8").replace(old_str, new_str));
      if (turn % 4 === 0)
        record("str_replace_editor", { command: "str_replace", path, old_str, new_str }, "Edited.");
      else record("execute_bash", { command: "pytest -q" }, `${turn} passed`);
      // A host that is another process parses the history anew each time.
      const copy = structuredClone(history);
      const [start, cpu] = [performance.now(), process.cpuUsage()];
      await prepare(copy);
      times.push(performance.now() - start);
      const { user, system } = process.cpuUsage(cpu);
      cpuTimes.push((user + system) / 1000);
    }
    const [medianMs, p90Ms, medianCpuMs] = [
      percentile(times, 0.5),
      percentile(times, 0.9),
      percentile(cpuTimes, 0.5),
    ];
    return { name: policy.name, reads: READS, requests: REQUESTS, medianMs, p90Ms, medianCpuMs };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
