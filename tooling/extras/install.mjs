// Installs the optional tools that Firstread works with into a cache folder outside the tree.
import { execFile, spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { npmInstall, once } from "../install-once.mjs";

const NPM_PINS = {
  "onnxruntime-node": "1.31.1",
  "@sourcegraph/scip-typescript": "0.4.0",
  "playwright-core": "1.66.1",
};
const REVIEW_GRAPH_VERSION = "2.3.9";
const LIGHTGBM_VERSION = "4.7.0";
const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

/** Tests get another HOME, so this is passed on to them. */
const EXTRAS_FOLDER =
  process.env.TEST_EXTRAS_FOLDER ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "firstread-test-extras");

const run = promisify(execFile);
const reviewGraphFolder = join(EXTRAS_FOLDER, `code-review-graph-${REVIEW_GRAPH_VERSION}`);
const lightGbmFolder = join(EXTRAS_FOLDER, `lightgbm-${LIGHTGBM_VERSION}`);

/** @typedef {keyof typeof NPM_PINS} NpmName */

/** @param {NpmName} name */
const folderOf = (name) => join(EXTRAS_FOLDER, `${name.split("/").at(-1)}-${NPM_PINS[name]}`);

/**
 * @param {NpmName} name
 * @returns {string} The `node_modules` folder that holds the package.
 */
export const modulesOf = (name) => join(folderOf(name), "node_modules");

/** The installed `code-review-graph` program. */
export const REVIEW_GRAPH = join(reviewGraphFolder, "bin", "code-review-graph");

/** A Python that has LightGBM. */
export const TRAINER_PYTHON = join(lightGbmFolder, "bin", "python");

/** @returns {string | undefined} The browser that CHROMIUM names, else one on PATH. */
export function findChromium() {
  const found = BROWSERS.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout?.trim());
  return process.env.CHROMIUM || found.find(Boolean);
}

async function installChromium() {
  if (findChromium()) return;
  if (process.getuid?.() !== 0) throw new Error("Install Chromium, or set CHROMIUM to the path of a Chrome.");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  await run("apt-get", ["update", "-qq"], { env });
  const packages = ["chromium", "fonts-dejavu-core"];
  await run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", ...packages], { env });
}

/**
 * @param {string} folder
 * @param {string} requirement
 */
async function pipInstall(folder, requirement) {
  await run("python3", ["-m", "venv", folder]);
  const flags = ["--quiet", "--disable-pip-version-check", "--no-compile"];
  await run(join(folder, "bin", "pip"), ["install", ...flags, requirement]);
}

/** Installs, side by side, whatever is missing. Vitest calls this before the tests lose their environment. */
export default async function setup() {
  process.env.TEST_EXTRAS_FOLDER = EXTRAS_FOLDER;
  // A proxy in front of the model hub may need these.
  process.env.TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS ?? "";
  const names = /** @type {NpmName[]} */ (Object.keys(NPM_PINS));
  await Promise.all([
    installChromium(),
    once(reviewGraphFolder, (folder) => pipInstall(folder, `code-review-graph==${REVIEW_GRAPH_VERSION}`)),
    once(lightGbmFolder, (folder) => pipInstall(folder, `lightgbm==${LIGHTGBM_VERSION}`)),
    ...names.map((name) => once(folderOf(name), (folder) => npmInstall(folder, `${name}@${NPM_PINS[name]}`))),
  ]);
}
