import { appendFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { describeTool, parseHookEvent } from "@firstread/agents";
import { isRecord, parseJson } from "../read-text.js";
import { type Recorded, textOfRecord } from "./recorded.js";
import { relocate } from "./relocate.js";

/** Something that a hook said. */
export interface Remark {
  /** How many tool calls of the turn had ended. */
  after: number;
  text: string;
  /** The files that it names, best first. */
  files: string[];
  /** What it followed, if that was a tool. */
  tool?: string;
}

/** One typed prompt, and all up to the next. */
export interface Turn {
  conversation: string;
  repo: string;
  isFirst: boolean;
  prompt: string;
  atPrompt: Remark | undefined;
  afterTools: Remark[];
  /** For each file that was read or edited, the tool calls that did, counted from 1. */
  uses: Record<string, number[]>;
  /** Files of the base commit that it edits, and that no earlier turn has read or edited. */
  unseenEdits: string[];
  /** What a subagent opened is not recorded. */
  hasSubagent: boolean;
}

/** A working tree, and the hooks that run in it. */
export interface Stage {
  folder: string;
  /** Where the past is written, as the client would. */
  transcript: string;
  moveTo(commit: string): Promise<void>;
  /** Sends Claude Code's payload, and gives what the model is told, with the files that it names. */
  send(payload: Record<string, unknown>): Promise<{ text: string; files: string[] }>;
}

const SUBAGENT_TOOLS = new Set(["Task", "Agent"]);

function partsOf(record: Record<string, unknown>): Record<string, unknown>[] {
  const content = isRecord(record.message) ? record.message.content : undefined;
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

/** Follows one conversation's records, and keeps the score of its turns. */
class Replay {
  readonly turns: Turn[] = [];
  readonly #recorded: Recorded;
  readonly #stage: Stage;
  readonly #calls = new Map<unknown, Record<string, unknown>>();
  readonly #seen = new Set<string>();
  #ended = 0;

  constructor(recorded: Recorded, stage: Stage) {
    this.#recorded = recorded;
    this.#stage = stage;
  }

  #payload(
    hook_event_name: string,
    record: Record<string, unknown>,
    fields: object,
  ): Record<string, unknown> {
    const { folder, transcript } = this.#stage;
    const cwd =
      typeof record.cwd === "string" && record.cwd.startsWith(folder) && existsSync(record.cwd)
        ? record.cwd
        : folder;
    return { hook_event_name, session_id: this.#recorded.id, transcript_path: transcript, cwd, ...fields };
  }

  async prompt(record: Record<string, unknown>): Promise<void> {
    for (const path of Object.keys(this.turns.at(-1)?.uses ?? {})) this.#seen.add(path);
    this.#ended = 0;
    const prompt = textOfRecord(record);
    const said = await this.#stage.send(this.#payload("UserPromptSubmit", record, { prompt }));
    this.turns.push({
      conversation: this.#recorded.id,
      repo: this.#recorded.repo,
      isFirst: this.turns.length === 0,
      prompt,
      atPrompt: said.text ? { after: 0, ...said } : undefined,
      afterTools: [],
      uses: Object.create(null),
      unseenEdits: [],
      hasSubagent: false,
    });
  }

  #noteUses(turn: Turn, payload: Record<string, unknown>): void {
    const event = parseHookEvent("claude", payload);
    if (event?.kind !== "tool") return;
    const { folder } = this.#stage;
    const { reads, edits } = describeTool(event.call);
    for (const used of [...reads, ...edits]) {
      const absolute = resolve(event.cwd ?? folder, used.path);
      const path = relative(folder, absolute).replaceAll(sep, "/");
      if (path.startsWith("..") || isAbsolute(path) || path.includes("\0") || path.length > 500) continue;
      turn.uses[path] = [...(turn.uses[path] ?? []), this.#ended];
      const isUnseenEdit = "change" in used && !this.#seen.has(path) && !turn.unseenEdits.includes(path);
      if (isUnseenEdit && existsSync(absolute) && statSync(absolute).isFile()) turn.unseenEdits.push(path);
    }
  }

  async #result(turn: Turn, record: Record<string, unknown>, part: Record<string, unknown>): Promise<void> {
    const call = this.#calls.get(part.tool_use_id);
    if (!call) return;
    this.#ended++;
    const common = { tool_name: call.name, tool_input: call.input, tool_use_id: call.id };
    const payload = part.is_error
      ? this.#payload("PostToolUseFailure", record, { ...common, error: part.content })
      : this.#payload("PostToolUse", record, {
          ...common,
          tool_response: record.toolUseResult ?? part.content,
        });
    this.#noteUses(turn, payload);
    const said = await this.#stage.send(payload);
    if (said.text)
      turn.afterTools.push({
        after: this.#ended,
        tool: `${call.name} ${JSON.stringify(call.input)}`,
        ...said,
      });
  }

  async other(record: Record<string, unknown>): Promise<void> {
    const turn = this.turns.at(-1);
    if (record.subtype === "compact_boundary")
      await this.#stage.send(this.#payload("SessionStart", record, { source: "compact" }));
    for (const part of turn ? partsOf(record) : []) {
      if (part.type === "tool_use") this.#calls.set(part.id, part);
      if (part.type === "tool_use" && turn) turn.hasSubagent ||= SUBAGENT_TOOLS.has(String(part.name));
      if (part.type === "tool_result" && turn) await this.#result(turn, record, part);
    }
  }
}

/** Sends a conversation's prompts and tool results to the hooks, each with only the past in the transcript. */
export async function replayConversation(recorded: Recorded, stage: Stage): Promise<Turn[]> {
  const commits = new Map(recorded.prompts.map(({ line, baseCommit }) => [line, baseCommit]));
  await stage.moveTo(recorded.prompts[0]?.baseCommit ?? "HEAD");
  const lines = relocate(await recorded.read(), stage.folder).split("\n");
  const replay = new Replay(recorded, stage);
  writeFileSync(stage.transcript, "");
  for (const [at, line] of lines.entries()) {
    const record = parseJson(line);
    const commit = commits.get(at + 1);
    if (isRecord(record) && commit) {
      await stage.moveTo(commit);
      await replay.prompt(record);
    } else if (isRecord(record) && !record.isSidechain) {
      await replay.other(record);
    }
    appendFileSync(stage.transcript, `${line}\n`);
  }
  return replay.turns;
}
