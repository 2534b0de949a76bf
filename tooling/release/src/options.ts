import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { installNode, nodeProgram } from "../../install-node.mjs";
import { lazy } from "./run.js";

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        update: { type: "boolean" },
        "own-node": { type: "boolean" },
        "base-url": { type: "string" },
        help: { type: "boolean", short: "h" },
      },
    });
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(2);
  }
}

/** The command line. docs/releasing.md describes it. */
export const { values: flags, positionals: stepNames } = readArguments();

/** Where a released file will be: below `--base-url`, or else in the folder that holds it now. */
export function addressOf(file: string, folder: string): string {
  return `${(flags["base-url"] ?? pathToFileURL(folder).href).replace(/\/$/, "")}/${file}`;
}

/** The releases of Node to run installed packages on. */
export const nodes = lazy(async () => {
  if (flags["own-node"]) return [{ name: `Node ${process.versions.node}`, node: process.execPath }];
  const majors = [20, 24] as const;
  for (const major of majors) await installNode(major);
  return majors.map((major) => ({ name: `Node ${major}`, node: nodeProgram(major) }));
});
