import { once } from "node:events";
import { InputError } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { printable } from "@firstread/report";
import { openResident } from "@firstread/resident";
import type { Call } from "../command.js";
import { writeErr } from "../streams.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** `firstread serve` */
export async function run(call: Call): Promise<number> {
  if (process.env.FIRSTREAD_RESIDENT === "0")
    throw new InputError("resident_off", "FIRSTREAD_RESIDENT is 0, so nothing would ask. Unset it.");
  const root = resolveRoot(call.value("repo"));
  const resident = openResident();
  const stopped = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
  // A resident does not keep its process alive.
  const alive = setInterval(() => {}, LONGEST_TIMER_MS);

  async function start(): Promise<unknown> {
    const { isHolder, trouble } = await resident.warm(root);
    if (trouble)
      throw new InputError(
        "cannot_serve",
        `Nothing can be served: ${trouble}. Set FIRSTREAD_HOME to a folder of your own.`,
      );
    const state = isHolder
      ? `serving ${root}`
      : `another process serves ${root}; this one takes over when that ends`;
    writeErr(`firstread: ${printable(state)}. Ctrl-C stops it.\n`);
    return stopped;
  }

  try {
    await Promise.race([start(), stopped]);
    return 0;
  } finally {
    clearInterval(alive);
    await resident.close();
  }
}
