// Runs the tests that drive real coding agents. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ALL_CLIENTS, CLIENTS_FOLDER, chosenClients, installClients } from "../tooling/clients/install.mjs";
import { installPowerShell } from "../tooling/install-powershell.mjs";
import { withLock } from "./lock.mjs";
import { ensureBuilt, root } from "./workspace.mjs";

/** Starts the rest of its arguments in a new network namespace that has only loopback. */
const ISOLATE = [
  "unshare",
  "--map-root-user",
  "--net",
  "sh",
  "-c",
  '{ ip link set lo up || ifconfig lo up; } 2>/dev/null && exec "$@"',
  "sh",
];

/** @type {(command: string[], options?: import("node:child_process").SpawnSyncOptions) => number} */
const run = ([program = "", ...args], options) => spawnSync(program, args, options).status ?? 1;

if (process.argv[2] === "--install-only") {
  await installClients(chosenClients(ALL_CLIENTS));
  await installPowerShell();
  process.exit(0);
}

ensureBuilt("build");
// Checkouts share the folder. The lock is synchronous, so the installing is done by a child.
withLock(join(CLIENTS_FOLDER, "lock"), () => {
  process.exitCode = run([process.execPath, join(root, "scripts", "test-clients.mjs"), "--install-only"], {
    stdio: "inherit",
  });
});
if (process.exitCode) process.exit();

const canIsolate = run([...ISOLATE, "true"]) === 0;
process.stderr.write(
  canIsolate
    ? "The clients run in a network namespace with only loopback.\n"
    : "This machine allows no network namespace, so the clients are kept from the network only by their settings.\n",
);
const vitest = [process.execPath, join(root, "node_modules", "vitest", "vitest.mjs"), "run"];
const config = ["--config", join(root, "tooling", "clients", "vitest.config.ts")];
process.exitCode = run([...(canIsolate ? ISOLATE : []), ...vitest, ...config, ...process.argv.slice(2)], {
  cwd: root,
  stdio: "inherit",
  env: { ...process.env, TEST_CLIENTS_FOLDER: CLIENTS_FOLDER },
});
