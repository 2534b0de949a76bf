import { AMP_PLUGIN } from "./amp.js";
import { FRESHEN } from "./freshen.js";
import { OPENCODE_PLUGIN } from "./opencode.js";
import { PI_EXTENSION } from "./pi.js";

const RUN_HOOK = `/** Resolves to the hook's reply, or if anything goes wrong to nothing but whether Firstread is missing. */
function hook(payload) {
  return new Promise((resolve, reject) => {
    const [program, ...args] = COMMAND;
    // On Windows, npm installs a command as a batch file, which only a shell can start.
    const shell = process.platform === "win32" && program === "firstread";
    const options = { shell, timeout: 30000, windowsHide: true };
    const child = execFile(program, args, options, (error, stdout) => {
      if (error) reject({ isMissing: error.code === (shell ? 1 : "ENOENT") });
      else resolve(stdout);
    });
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  })
    .then((stdout) => JSON.parse(stdout) ?? {})
    .catch((error) => ({ isMissing: error.isMissing }));
}
`;

const BODIES = { pi: [FRESHEN, PI_EXTENSION], opencode: [FRESHEN, OPENCODE_PLUGIN], amp: [AMP_PLUGIN] };

/**
 * The text of Pi's extension, or of OpenCode's or Amp's plugin: one JavaScript module with no dependencies, which
 * passes events to the hook and, where the client shows them, requests to `fresh serve`. `command` is the whole of
 * it, as in `["firstread", "hook", "pi"]`. `notice` is shown when a session starts where that is missing.
 */
export function bridgeSource(client: keyof typeof BODIES, command: readonly string[], notice = ""): string {
  return [
    "// Written by `firstread install`, and removed by `firstread uninstall`.",
    `import { execFile${client === "amp" ? "" : ", spawn"} } from "node:child_process";\n`,
    `const COMMAND = ${JSON.stringify(command)};`,
    `const NOTICE = ${JSON.stringify(notice)};\n`,
    RUN_HOOK,
    ...BODIES[client],
  ].join("\n");
}
