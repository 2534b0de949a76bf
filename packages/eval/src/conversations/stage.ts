import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { openRepo } from "@firstread/compiler";
import { runHook } from "@firstread/hooks";
import type { Deliberation, SpeakingModel } from "@firstread/hooks/internal";
import { createScratchTree } from "../git/scratch-tree.js";
import type { Stage } from "./replay.js";

/** How the hooks are run. */
export interface StageOptions {
  model: SpeakingModel | undefined;
  /** As the setting of that name. */
  plan: "auto" | "always";
  observe(deliberation: Deliberation): void;
  onError(error: unknown): void;
}

/** A replay measures what is said, and no machine is too slow for it. */
const DEADLINE_MS = 600_000;

/** The places that a remark names: in its numbered list, or else in the one line that follows a search. */
export function filesNamedIn(text: string): string[] {
  const listed = Array.from(text.matchAll(/^\d\. (.+?)(?:: \S.*| \[.*\])?$/gm), ([, path = ""]) => path);
  const leads = /^Firstread: (.*)\.$/m.exec(text)?.[1]?.split("; ") ?? [];
  const found = leads.map(
    (lead) => /(?: at | is )(?:\.\/)?(\S+?)(?::\d+)?$|^(\S+) uses /.exec(lead)?.slice(1).find(Boolean) ?? "",
  );
  return [...new Set([...listed, ...found])].filter(Boolean);
}

/** A scratch tree of a clone, with the real hooks in a resident's place. Everything is kept below `scratch`. */
export async function openStage(
  clone: string,
  scratch: string,
  options: StageOptions,
): Promise<Stage & { close(): Promise<void> }> {
  const tree = await createScratchTree(clone, join(scratch, "tree"));
  const home = join(scratch, "home");
  mkdirSync(home);
  let shown: string | undefined;
  let hasMoved = true;
  // Nothing but a move changes this tree.
  const changedAmong = async (): Promise<string[] | undefined> => {
    const changed = hasMoved ? undefined : [];
    hasMoved = false;
    return changed;
  };
  const repo = openRepo(tree.folder, { watcher: { changedAmong }, inProcess: true });
  // Uncommitted work is not in the tree, so there is no edit to check, and a read could wrongly look stale.
  const env = {
    HOME: home,
    USERPROFILE: home,
    FIRSTREAD_FRESH: "off",
    FIRSTREAD_CHECK: "off",
    FIRSTREAD_PLAN: options.plan,
  };
  const { model, observe, onError } = options;
  return {
    folder: tree.folder,
    transcript: join(scratch, "transcript.jsonl"),
    async moveTo(commit) {
      if (commit === shown) return;
      await tree.moveTo(commit);
      [shown, hasMoved] = [commit, true];
    },
    async send(payload) {
      const host = { repo, cwd: tree.folder, env, speaking: { model, observe } };
      const reply = await runHook("claude", payload, {
        host,
        onError,
        deadlineMs: DEADLINE_MS,
        repo: tree.folder,
      });
      const text: string = JSON.parse(reply || "{}").hookSpecificOutput?.additionalContext ?? "";
      return { text, files: filesNamedIn(text) };
    },
    close: () => repo.close(),
  };
}
