// Runs before every test file, so that no test reads or writes the developer's own state.
import { existsSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "firstread-test-")));

for (const name of Object.keys(process.env)) {
  if (
    /^(GIT_|XDG_|FIRSTREAD_|(CODEX_HOME|CLAUDE_CONFIG_DIR|GEMINI_CLI_HOME|PI_CODING_AGENT_DIR)$)/.test(name)
  )
    delete process.env[name];
}
const home = mkdtempSync(join(scratch, "home-"));
Object.assign(process.env, {
  TEST_SCRATCH: scratch,
  HOME: home,
  ...(process.platform === "win32" && { USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home }),
  FIRSTREAD_HOME: join(scratch, "state"),
  FIRSTREAD_HOOK_DEADLINE_MS: "25000",
  GIT_CONFIG_NOSYSTEM: "1",
});
// A large certificate bundle slows every Node start, and no test makes a TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS;

const unknownOptions = join(scratch, "unknown-options.log");
const require = createRequire(import.meta.url);
const recorder = require.resolve("./record-warnings.cjs");
process.env.TEST_UNKNOWN_OPTIONS = unknownOptions;
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(recorder)}`.trim();
require(recorder);

afterAll(async () => {
  const warnings = existsSync(unknownOptions) ? readFileSync(unknownOptions, "utf8") : "";
  // A background index, or a hook that its client did not wait for, may still be writing. Unlike `rmSync`,
  // `rm` lists the folder anew at each try.
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
  expect(warnings, "A call passed an unknown option").toBe("");
});
