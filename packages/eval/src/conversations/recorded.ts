// Recorded conversations of Claude Code: rows that name transcripts in a repository, or a user's own files.
import { basename } from "node:path";
import { InputError } from "@firstread/contracts";
import { isMachineNotice } from "@firstread/hooks/internal";
import * as z from "zod";
import { type CloneOptions, obtainClone } from "../git/clones.js";
import { gitLines, runGit } from "../git/run-git.js";
import { isRecord, parseJson, readText } from "../read-text.js";

/** One conversation to replay. */
export interface Recorded {
  id: string;
  repo: string;
  /** Each typed prompt's 1-based line, and the last commit before it. */
  prompts: { line: number; baseCommit: string }[];
  clone(): Promise<string>;
  read(): Promise<string>;
}

const ROW = z.object({
  id: z.string(),
  repo: z.string(),
  blob: z.string().regex(/^[\da-f]{40,64}$/),
  prompts: z
    .array(z.object({ line: z.int().min(1), baseCommit: z.string().regex(/^[\da-f]{7,64}$/) }))
    .min(1),
});

/** The text that a transcript's record holds, as opposed to tool calls and their results. */
export function textOfRecord(record: Record<string, unknown>): string {
  const content = isRecord(record.message) ? record.message.content : undefined;
  if (typeof content === "string") return content;
  const parts: unknown[] = Array.isArray(content) ? content : [];
  return parts
    .flatMap((part) => (isRecord(part) && part.type === "text" ? String(part.text) : []))
    .join("\n");
}

/** Reads a list of conversations whose transcripts are blobs of their repositories. */
export function readConversationRows(path: string, clones: CloneOptions): Recorded[] {
  return readText(path, "list of conversations")
    .split("\n")
    .flatMap((line, at) => {
      if (!line.trim()) return [];
      const { data: row } = ROW.safeParse(parseJson(line));
      if (!row) {
        const remedy =
          "A row has id, repo, blob and prompts. For a transcript of your own, use --transcript.";
        throw new InputError("bad_row", `Line ${at + 1} of ${path} is no conversation. ${remedy}`);
      }
      const clone = () => obtainClone(row.repo, clones);
      return {
        ...row,
        clone,
        read: async () => (await runGit(await clone(), ["cat-file", "blob", row.blob])).toString(),
      };
    });
}

function isTyped(record: unknown): record is Record<string, unknown> {
  if (
    !isRecord(record) ||
    record.type !== "user" ||
    record.isSidechain ||
    record.isMeta ||
    record.isCompactSummary
  )
    return false;
  const text = textOfRecord(record);
  return text.trim() !== "" && !isMachineNotice(text);
}

/** A user's own transcript. Each prompt is replayed at the last commit of HEAD's history that is older than it. */
export async function readOwnTranscript(path: string, folder: string): Promise<Recorded> {
  const text = readText(path, "transcript");
  const prompts: Recorded["prompts"] = [];
  for (const [at, line] of text.split("\n").entries()) {
    const record = parseJson(line);
    if (!isTyped(record)) continue;
    const time = Date.parse(String(record.timestamp));
    const before = Number.isNaN(time) ? [] : [`--before=${new Date(time).toISOString()}`];
    const [baseCommit] = await gitLines(folder, ["rev-list", "--max-count=1", ...before, "HEAD", "--"]);
    if (baseCommit) prompts.push({ line: at + 1, baseCommit });
  }
  if (prompts.length === 0) {
    const remedy = "Give a transcript of Claude Code, and its repository with --repo.";
    throw new InputError(
      "no_prompts",
      `${path} has no prompt that was typed after a commit of ${folder}. ${remedy}`,
    );
  }
  return {
    id: basename(path, ".jsonl"),
    repo: basename(folder),
    prompts,
    clone: async () => folder,
    read: async () => text,
  };
}
