import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { makeRepo } from "@firstread/testing";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { buildNative, writeManifests } from "../native/build.js";
import { registryEntry } from "../native/manifests.js";
import { installValidators, REGISTRY_ENTRY, validator } from "../native/validators.js";
import { addressOf } from "../options.js";
import { OUTPUT, packageNamed } from "../packages.js";
import { checkEach, scratchFolder, userEnvironment } from "../run.js";
import { unpack } from "../tarballs.js";

/** Unpacks the bundle, and starts its server as its manifest says. */
async function useBundle(file: string): Promise<void> {
  const folder = scratchFolder("bundle");
  await validator("mcpb", "unpack", file, folder);
  const values: Record<string, string> = {
    __dirname: folder,
    "user_config.repo": makeRepo({ "tax.py": "def compute_tax(amount):\n    return amount\n" }),
  };
  const given: string[] = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")).server.mcp_config
    .args;
  const args = given.map((word) => word.replace(/\$\{(.+?)\}/, (_, name: string) => values[name] ?? name));
  const client = new Client({ name: "release", version: "1" });
  const env = userEnvironment(process.execPath);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: env.HOME }));
  try {
    const result = await client.callTool({ name: "prepare_task", arguments: { task: "fix compute_tax" } });
    assert.match(JSON.stringify(result), /tax\.py/);
  } finally {
    await client.close();
  }
}

/** Makes the native packages from the command's tarball, and has their makers' validators check them. */
export async function check(): Promise<void> {
  const output = join(OUTPUT, "native");
  rmSync(output, { recursive: true, force: true });
  const [{ folder }] = await Promise.all([unpack(packageNamed("firstread")), installValidators()]);
  const { description, marketplace, plugin, extension, skill, bundle } = buildNative(folder, output);
  const file = join(output, `${description.name}-${description.version}.mcpb`);
  await checkEach(
    [
      { name: "marketplace", run: () => validator("claude", "plugin", "validate", "--strict", marketplace) },
      { name: "plugin", run: () => validator("claude", "plugin", "validate", "--strict", plugin) },
      { name: "extension", run: () => validator("gemini", "extensions", "validate", extension) },
      { name: "skill", run: () => validator("agentskills", "validate", skill) },
      // Packing validates the manifest.
      { name: "bundle", run: () => validator("mcpb", "pack", bundle, file).then(() => useBundle(file)) },
    ],
    ({ run }) => run(),
  );
  rmSync(bundle, { recursive: true });
  const digest = createHash("sha256").update(readFileSync(file)).digest("hex");
  const entry = registryEntry(description, new URL(addressOf(basename(file), output)), digest);
  REGISTRY_ENTRY.parse(entry["server.json"]);
  writeManifests(output, entry);
}
