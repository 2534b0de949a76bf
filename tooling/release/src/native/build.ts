import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@firstread/testing";
import { describeCommand } from "./description.js";
import {
  agentSkill,
  claudeMarketplace,
  claudePlugin,
  geminiExtension,
  type Manifests,
  mcpBundle,
} from "./manifests.js";

/** Writes a package's own files. */
export function writeManifests(folder: string, manifests: Manifests): void {
  for (const [path, content] of Object.entries(manifests))
    writeFiles(folder, {
      [path]: typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
    });
}

/**
 * Makes the native packages below `output`, from the folder of the built command. Each that runs the program
 * holds a copy, so that installing it needs no registry.
 */
export function buildNative(command: string, output: string) {
  const description = describeCommand(JSON.parse(readFileSync(join(command, "package.json"), "utf8")));
  const { name, version } = description;
  const folders = {
    marketplace: join(output, "claude-marketplace"),
    plugin: join(output, "claude-marketplace", name),
    extension: join(output, "gemini-extension"),
    skill: join(output, "skills", name),
    bundle: join(output, "mcpb"),
  };
  writeManifests(folders.marketplace, claudeMarketplace(description));
  writeManifests(folders.skill, agentSkill(description));
  for (const [folder, manifestsOf] of [
    [folders.plugin, claudePlugin],
    [folders.extension, geminiExtension],
    [folders.bundle, mcpBundle],
  ] as const) {
    cpSync(join(command, "dist"), join(folder, "dist"), { recursive: true });
    const license = readFileSync(new URL("../../../../LICENSE", import.meta.url), "utf8");
    writeManifests(folder, {
      ...manifestsOf(description),
      "package.json": { name, version, private: true, type: "module" },
      LICENSE: license,
    });
  }
  return { description, ...folders };
}
