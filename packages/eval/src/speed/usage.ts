import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const REST_MS = 300;
const SAMPLE_MS = 25;
const MS_PER_TICK = 10;

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}

/** A process's resident memory now (`VmRSS`) or at its highest (`VmHWM`). Undefined where Linux does not tell. */
export function residentBytes(pid: number, field: "VmRSS" | "VmHWM"): number | undefined {
  const kilobytes = readProc(`${pid}/status`).match(`${field}:\\s*(\\d+)`)?.[1];
  return kilobytes === undefined ? undefined : Number(kilobytes) * 1024;
}

/** The CPU time so far of a process, or of the children that it has waited for. Undefined where Linux does not tell. */
function cpuMilliseconds(pid: number, whose: "own" | "children"): number | undefined {
  // The second field is the program's name in brackets, which may hold spaces.
  const fields = readProc(`${pid}/stat`)
    .replace(/^.*\) /s, "")
    .split(" ");
  const [user, system] = fields.slice(whose === "own" ? 11 : 13).map(Number);
  return user === undefined || system === undefined ? undefined : (user + system) * MS_PER_TICK;
}

/** Gives a function that tells the CPU time since now. */
export function watchCpu(pid: number, whose: "own" | "children"): () => number | undefined {
  const start = cpuMilliseconds(pid, whose);
  return () => {
    const end = cpuMilliseconds(pid, whose);
    return start === undefined || end === undefined ? undefined : end - start;
  };
}

/** Waits until a process has stopped using the processor, where Linux tells. */
export async function untilIdle(pid: number): Promise<void> {
  for (let isBusy = true; isBusy; ) {
    const cpu = watchCpu(pid, "own");
    await setTimeout(REST_MS);
    isBusy = (cpu() ?? 0) > MS_PER_TICK;
  }
}

function familyPeak(pid: number): number {
  const children = readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  return children.reduce((sum, child) => sum + familyPeak(Number(child)), residentBytes(pid, "VmHWM") ?? 0);
}

/** Follows the sum of the peaks of a process and its living children. `stop` gives the highest. */
export function watchMemory(pid: number | undefined): { stop(): number | undefined } {
  let peak = 0;
  const sample = (): void => {
    if (pid !== undefined) peak = Math.max(peak, familyPeak(pid));
  };
  const timer = setInterval(sample, SAMPLE_MS);
  return {
    stop() {
      clearInterval(timer);
      sample();
      return peak || undefined;
    },
  };
}
