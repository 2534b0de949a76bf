import { isInputError } from "@firstread/contracts";
import { locateGit, openGit, readSettings, resolveRoot } from "@firstread/inventory";
import { formatBytes } from "@firstread/report";
import { openStore } from "@firstread/store";
import type { Check, Finding } from "./check.js";

/** Which folder queries would read, or why they would refuse this one. */
export const repositoryCheck: Check = {
  name: "repository",
  async run(root) {
    try {
      return { status: "ok", message: root ?? resolveRoot(undefined) };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { status: "warning", message: error.message };
    }
  },
};

/** Whether history and uncommitted changes can be read, and by which reader. */
export const gitCheck: Check = {
  name: "git",
  async run(root) {
    if (root === undefined) return undefined;
    const location = locateGit(root);
    if (!location) {
      return {
        status: "warning",
        message: "Not a git repository, so plans go without history and the diff.",
      };
    }
    const git = await openGit(location);
    const head = await git.head();
    const position = head ? `HEAD is ${head.slice(0, 12)}` : "There are no commits yet";
    if (git.kind === "git") return { status: "ok", message: `${position}, by the git program` };
    const advice = "No git program is on PATH, so the slower built-in reader is used. Install git.";
    return { status: "warning", message: `${position}. ${advice}` };
  },
};

/** Whether `firstread.json` is valid. */
export const settingsCheck: Check = {
  name: "settings",
  async run(root) {
    if (root === undefined) return undefined;
    const names = Object.keys(await readSettings(root)).filter((name) => name !== "$schema");
    return {
      status: "ok",
      message: names.length > 0 ? `firstread.json sets ${names.join(", ")}` : "Defaults",
    };
  },
};

/** What state the index is in. */
export const indexCheck: Check = {
  name: "index",
  async run(root) {
    if (root === undefined) return undefined;
    const store = openStore(root);
    try {
      const { state, files, bytes } = await store.inspect();
      const size = `${files} files, ${formatBytes(bytes)}`;
      const findings: Record<typeof state, Finding> = {
        current: { status: "ok", message: `Current: ${size}` },
        stale: { status: "ok", message: `Behind the working tree: ${size}. The next query updates it.` },
        missing: {
          status: "ok",
          message: "Not built yet. The first query, or `firstread index`, builds it.",
        },
        damaged: {
          status: "warning",
          message: "Damaged. The next query, or `firstread index`, rebuilds it.",
        },
      };
      return findings[state];
    } finally {
      store.close();
    }
  },
};
