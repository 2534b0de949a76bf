import { type Driver, DUMMY_KEY } from "./driver.js";

/** GitHub Copilot CLI, with a model provider of the user's own. */
export const copilot: Driver = {
  configure: ({ url }) => ({
    files: {},
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      // This also trusts the folder.
      COPILOT_ALLOW_ALL: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: "scripted",
    },
  }),
  args: (prompt) => ["-p", prompt],
  read: (path, view_range) => ({ name: "view", input: { path, view_range } }),
  edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run a command" } }),
  mcp: (tool, input) => ({ name: `firstread-${tool}`, input }),
};
