import { installClients, uninstallClients } from "@firstread/setup";
import type { Call } from "../command.js";
import { chooseClients } from "../install/choose-clients.js";
import { printInstall } from "../install/print-install.js";
import { programFile } from "../program.js";

/** `firstread install` and `uninstall`. The status is 1 when a file is left for the user. */
export async function run(call: Call, verb: "install" | "uninstall"): Promise<number> {
  const options = {
    repo: call.value("repo"),
    global: call.has("global"),
    quiet: call.has("quiet"),
    dryRun: call.has("dry-run"),
    program: programFile(),
  };
  const clients = await chooseClients(call, verb, options);
  const result = (verb === "install" ? installClients : uninstallClients)(clients, options);
  await printInstall(call, verb, result);
  return result.manual.length > 0 ? 1 : 0;
}
