import { percentile } from "../metrics/intervals.js";
import { CASES, type CaseName, type SpeedCase, type Trial, warmServer } from "./cases.js";
import type { Server, Timed } from "./programs.js";
import type { Rig } from "./rig.js";

/** One case's figures. Times are in milliseconds. */
export interface CaseResult {
  name: CaseName;
  times: number[];
  /** The ripgrep scans that ran in between. */
  scans: number[];
  median: number;
  p95: number;
  /** The median time over the median scan. */
  ratio: number;
  /** The median CPU time, which a busy machine changes far less. */
  cpu: number | undefined;
  peakBytes: number | undefined;
}

/** How often to run, and the program of the `repoctx` case. */
interface TimingOptions {
  runs: number;
  slowRuns: number;
  repoctx: string;
  onRound(name: CaseName): void;
}

/** A slow case has few rounds, so each has more scans for a steady median. */
const SCANS_PER_SLOW_ROUND = 3;

/** How many rounds a case has. */
export function roundsOf(
  name: CaseName,
  { runs, slowRuns }: Pick<TimingOptions, "runs" | "slowRuns">,
): number {
  return (CASES[name] as SpeedCase).isSlow ? slowRuns : runs;
}

function summarize(name: CaseName, calls: readonly Timed[], scans: number[]): CaseResult {
  const times = calls.map(({ milliseconds }) => milliseconds);
  const known = (field: "cpuMilliseconds" | "peakBytes", share: number): number | undefined => {
    const values = calls.flatMap((call) => call[field] ?? []);
    return values.length > 0 ? percentile(values, share) : undefined;
  };
  return {
    name,
    times,
    scans,
    median: percentile(times, 0.5),
    p95: percentile(times, 0.95),
    ratio: percentile(times, 0.5) / percentile(scans, 0.5),
    cpu: known("cpuMilliseconds", 0.5),
    peakBytes: known("peakBytes", 1),
  };
}

/** Times the cases with a resident, and then those with none. */
export async function measureTimes(
  rig: Rig,
  names: readonly CaseName[],
  options: TimingOptions,
): Promise<CaseResult[]> {
  const isResident = (name: CaseName) => (CASES[name] as SpeedCase).isResident;
  return [
    ...(await goRound(rig, names.filter(isResident), options)),
    ...(await goRound(
      rig,
      names.filter((name) => !isResident(name)),
      options,
    )),
  ];
}

/**
 * Goes round the cases, with a ripgrep scan before each call, so that whatever else slows the machine
 * meets all alike. The rounds of slow cases are spread over the run.
 */
async function goRound(rig: Rig, names: readonly CaseName[], options: TimingOptions): Promise<CaseResult[]> {
  const running: { name: CaseName; trial: Trial; calls: Timed[]; scans: number[] }[] = [];
  let server: Server | undefined;
  const resident = async (): Promise<Server> => {
    server ??= await warmServer(rig);
    return server;
  };
  try {
    for (const name of names) {
      const trial = await (CASES[name] as SpeedCase).begin(rig, { repoctx: options.repoctx, resident });
      running.push({ name, trial, calls: [], scans: [] });
    }
    const rounds = Math.max(options.runs, options.slowRuns);
    for (let round = 0; round < rounds; round++) {
      for (const { name, trial, calls, scans } of running) {
        if (calls.length >= ((round + 1) * roundsOf(name, options)) / rounds) continue;
        const scanCount = (CASES[name] as SpeedCase).isSlow ? SCANS_PER_SLOW_ROUND : 1;
        for (let scan = 0; scan < scanCount; scan++) scans.push((await rig.scan()).milliseconds);
        calls.push(await trial.time(round));
        options.onRound(name);
      }
    }
  } finally {
    for (const { trial } of running) await trial.end?.();
    await server?.close();
  }
  return running.map(({ name, calls, scans }) => summarize(name, calls, scans));
}
