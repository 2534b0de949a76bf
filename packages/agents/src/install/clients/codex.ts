import { join } from "node:path";
import { STATE_VARIABLES } from "../editors/server-entry.js";
import { tomlServer } from "../editors/toml-server.js";
import type { Setup } from "../setup.js";
import {
  type Client,
  HOOK_TIMEOUT_SECONDS,
  hooksPart,
  instructionsPart,
  serverCommand,
  serverPart,
  userFolder,
} from "./client.js";

const codexHome = (setup: Setup): string => userFolder(setup, "CODEX_HOME", ".codex");

/** Codex. */
export const codex: Client = {
  title: "Codex",
  programs: ["codex"],
  folders: (setup) => [codexHome(setup), ...(setup.root ? [join(setup.root, ".codex")] : [])],
  parts(setup) {
    const folder = setup.root ? join(setup.root, ".codex") : codexHome(setup);
    const agents = join(setup.root ?? folder, "AGENTS.md");
    // Codex filters a server's environment but not a hook's, and the two have to share their state.
    const entry = { ...serverCommand(setup), env_vars: STATE_VARIABLES };
    return [
      serverPart(setup, [join(folder, "config.toml")], tomlServer(entry)),
      hooksPart(setup, "codex", join(folder, "hooks.json"), ({ posix, powerShell }) => ({
        hooks: [
          { type: "command", command: posix, commandWindows: powerShell, timeout: HOOK_TIMEOUT_SECONDS },
        ],
      })),
      instructionsPart(setup, [join(setup.root ?? folder, "AGENTS.override.md"), agents], { create: agents }),
    ];
  },
  remaining: ({ root }) => [
    ...(root ? ["Trust the project when it asks. Until then it ignores .codex/."] : []),
    "Approve the hooks under /hooks. It skips a new or changed hook without a word.",
  ],
};
