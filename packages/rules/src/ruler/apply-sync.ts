import {
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@firstread/contracts";
import { writeWhole } from "@firstread/state";
import { lastGenerated, type SyncOptions, type SyncPlan, syncFolder } from "./plan-sync.js";
import { failureOf } from "./program.js";
import { isLink, parseSettings, readText, tableOf } from "./project-files.js";
import { lineIds } from "./rescue-rules.js";

interface Original {
  path: string;
  bytes?: Buffer;
  link?: string;
}

function write(file: string, content: string | Buffer): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

function restore(root: string, originals: Original[]): void {
  for (const { path, bytes, link } of originals) {
    const file = join(root, path);
    if (link !== undefined || !bytes) rmSync(file, { force: true });
    if (link !== undefined) symlinkSync(link, file);
    else if (bytes) write(file, bytes);
  }
}

function faultAfter({ root, ruleFiles, serverFiles, mustSurvive }: SyncPlan): string | undefined {
  const short = ruleFiles.find((path) => {
    const text = readText(join(root, path));
    const lines = new Set(lineIds(text ?? ""));
    return text === undefined || mustSurvive.some((id) => !lines.has(id));
  });
  if (short) return `${short} lacks some of the rules`;
  const bare = serverFiles.find((path) => {
    const settings = parseSettings(readText(join(root, path)), path);
    return !tableOf(settings.mcpServers ?? settings.mcp_servers ?? settings.mcp).firstread;
  });
  return bare && `${bare} lacks the firstread server`;
}

/**
 * Carries out a plan with the command that starts Ruler, and verifies the result. If either fails, the rule and
 * server files are put back and the error is coded `sync_failed`. Gives the folder with copies of the earlier files.
 */
export async function applySync(
  plan: SyncPlan,
  ruler: readonly string[],
  { dataFolder, env = process.env }: Pick<SyncOptions, "dataFolder" | "env">,
): Promise<string> {
  const { root, writes, ruleFiles, serverFiles, agents } = plan;
  const originals = [
    ...new Set([...writes.map(({ path }) => path), ...ruleFiles, ...serverFiles, ".gitignore"]),
  ].map((path): Original => {
    const file = join(root, path);
    return {
      path,
      bytes: existsSync(file) ? readFileSync(file) : undefined,
      link: isLink(file) ? readlinkSync(file) : undefined,
    };
  });
  const folder = syncFolder(dataFolder, root);
  const backups = join(folder, "backups", new Date().toISOString().replace(/[:.]/g, "-"));
  mkdirSync(backups, { recursive: true, mode: 0o700 });
  for (const { path, bytes } of originals)
    if (bytes) writeWhole(join(backups, path), bytes, { durable: true });

  let fault: string | undefined;
  try {
    for (const { path, text } of writes) write(join(root, path), text);
    // Their rules are in .ruler/ now. Left in place, AGENTS.md would be joined in a second time.
    for (const path of ruleFiles) rmSync(join(root, path), { force: true });
    const failure = await failureOf(
      [
        ...ruler,
        "apply",
        "--project-root",
        root,
        "--agents",
        agents.join(","),
        "--local-only",
        "--no-nested",
      ],
      root,
      env,
    );
    fault = failure === undefined ? faultAfter(plan) : `Ruler said: ${failure}`;
  } catch (error) {
    fault = (error as Error).message;
  }
  if (fault !== undefined) {
    restore(root, originals);
    throw new InputError(
      "sync_failed",
      `The sync failed, and the rule and server files were put back. ${fault}`,
    );
  }
  const written = ruleFiles.map((path) => [path, lineIds(readText(join(root, path)) ?? "")]);
  const files = { ...lastGenerated(folder), ...Object.fromEntries(written) };
  writeWhole(join(folder, "generated.json"), JSON.stringify({ schemaVersion: 1, files }));
  return backups;
}
