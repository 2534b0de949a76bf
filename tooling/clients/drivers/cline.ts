import { type Driver, DUMMY_KEY } from "./driver.js";

/** Cline's CLI. */
export const cline: Driver = {
  configure: ({ url }) => ({
    files: {
      ".cline/data/settings/global-settings.json": JSON.stringify({ telemetryOptOut: true }),
      ".cline/data/settings/providers.json": JSON.stringify({
        version: 1,
        lastUsedProvider: "openai-compatible",
        providers: {
          "openai-compatible": {
            settings: {
              provider: "openai-compatible",
              apiKey: DUMMY_KEY,
              model: "scripted",
              baseUrl: `${url}/v1`,
            },
            updatedAt: "2024-01-01T00:00:00.000Z",
          },
        },
      }),
    },
    // Any other backend starts a daemon that outlives the run.
    env: { CLINE_TELEMETRY_DISABLED: "1", CLINE_NO_AUTO_UPDATE: "1", CLINE_SESSION_BACKEND_MODE: "local" },
  }),
  // It takes a prompt without a space for a command.
  args: (prompt) => ["--act", "--auto-approve", "true", `${prompt} `],
  read: (path, lines) => ({
    name: "read_files",
    input: { files: [{ path, start_line: lines?.[0], end_line: lines?.[1] }] },
  }),
  edit: (path, old_text, new_text) => ({ name: "editor", input: { path, old_text, new_text } }),
  shell: (command) => ({ name: "run_commands", input: { commands: [command] } }),
  mcp: (tool, input) => ({ name: `firstread__${tool}`, input }),
};
