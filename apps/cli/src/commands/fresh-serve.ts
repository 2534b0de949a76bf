import { join } from "node:path";
import { FRESHNESS_POLICIES, serveFreshness } from "@firstread/freshness";
import { resolveRoot } from "@firstread/inventory";
import { stateFolders } from "@firstread/state";
import type { Call } from "../command.js";
import { writeOut } from "../streams.js";

/** `firstread fresh serve`. It ends with its standard input, so it cannot outlive its host. */
export async function run(call: Call): Promise<number> {
  const replies = serveFreshness(process.stdin, {
    root: resolveRoot(call.value("repo")),
    policy: FRESHNESS_POLICIES.find((policy) => policy === call.value("policy")),
    budgetBytes: call.count("budget"),
    agentRoot: call.value("agent-root"),
    stateFolder: join(stateFolders().cache, "conversations"),
  });
  for await (const reply of replies) await writeOut(reply);
  return 0;
}
