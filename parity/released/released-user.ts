// A user of the release: the files that it wrote in their project, home and data folders.
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { git, makeFolder, writeFiles } from "@firstread/testing";
import { BENCH, CLI, json, makeShop, openRecording, run, TASK, TAX } from "./support.js";

export const EDITED_TAX = TAX.replace("  return", "  console.log(rate);\n  return");
/** On one line and with a BOM, so that only a receipt can tell `uninstall` what to put back. */
export const OWN_FILES = { ".mcp.json": '\uFEFF{"mcpServers":{ }}', ".claude/settings.json": "{}" };

const recorded = openRecording("user");
const bin = makeFolder({ firstread: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
chmodSync(join(bin, "firstread"), 0o755);

/** The release's names for a repository's folder and for a receipt, which both depend on a path. */
function repositoryFolder(root) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(join(root, ".git")))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `${basename(root)}-${hash.toString(16).padStart(16, "0")}`;
}
const receiptName = (text) => createHash("sha256").update(JSON.parse(text).path).digest("hex").slice(0, 32);

const placesOf = ({ root, home, data }) =>
  Object.entries({
    DATA: data,
    REPOSITORY: repositoryFolder(root),
    ROOT: root,
    HOME: home,
    CLI,
    NODE: process.execPath,
  });

function makeUser(locate) {
  const [root, home] = [makeShop(), makeFolder()];
  const { data, env } = locate(home);
  writeFiles(root, OWN_FILES);
  const PATH = [bin, process.env.PATH].join(delimiter);
  return { root, home, data, env: { FIRSTREAD_HOME: undefined, HOME: home, PATH, ...env } };
}

const inOwnFolder = () => {
  const state = makeFolder();
  return { data: join(state, "data"), env: { FIRSTREAD_HOME: state } };
};

function useTheRelease() {
  const user = makeUser(inOwnFolder);
  const { root, home, data, env } = user;
  const firstread = (line, more) => json(CLI, root, line, { env: { ...env, ...more } });
  const hook = (hook_event_name, fields) =>
    run(CLI, root, "hook claude", {
      env,
      input: JSON.stringify({ hook_event_name, session_id: "old", ...fields }),
    });
  firstread("install claude codex cursor opencode gemini antigravity pi");
  // With no `firstread` on PATH, entries name Node and the program's file.
  firstread("install gemini --global --quiet", { PATH: dirname(process.execPath) });
  firstread("index");
  hook("UserPromptSubmit", { prompt: TASK });
  hook("PostToolUse", { tool_name: "Read", tool_input: { file_path: join(root, "src/checkout.ts") } });
  writeFiles(root, { "src/tax.ts": EDITED_TAX });
  hook("PostToolUse", { tool_name: "Edit", tool_input: { file_path: join(root, "src/tax.ts") } });
  hook("Stop");
  firstread('memory add "computeTax tests need the seeded database" --path src/tax.ts');
  firstread('feedback record "Round the cents" --edited src/money.ts --outcome passed');
  firstread("feedback on");
  const edges = makeFolder({ "e.json": '{"edges": [{"from": "src/banner.ts", "to": "src/money.ts"}]}' });
  firstread(`graph import "${join(edges, "e.json")}" --name edges`);
  json(BENCH, root, "experiment TASK", { env });

  const below = (folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
  const changed = git(root, "ls-files", "--modified", "--others").split("\n");
  const files = [...changed.map((path) => join(root, path)), ...below(home), ...below(data)].filter(
    (path) => statSync(path).isFile() && !/\/experiments\/[^/]+\/[^/]+\//.test(path),
  );
  const hide = (text) =>
    placesOf(user).reduce((rest, [name, place]) => rest.replaceAll(place, `<${name}>`), text);
  return Object.fromEntries(files.map((path) => [hide(path), hide(readFileSync(path, "utf8"))]));
}

/** Puts those files in new folders. `locate` gives, for a home, the data folder and the variables that name it. */
export function restoreUser(locate = inOwnFolder) {
  const user = makeUser(locate);
  const fill = (text) =>
    placesOf(user).reduce((rest, [name, place]) => rest.replaceAll(`<${name}>`, place), text);
  const files = Object.entries(recorded("files", useTheRelease)).map(([path, text]) => [
    fill(path.replace(/(?<=^<DATA>\/installs\/)\w+/, () => receiptName(fill(text)))),
    fill(text),
  ]);
  writeFiles("/", Object.fromEntries(files));
  return { ...user, files: Object.fromEntries(files) };
}
