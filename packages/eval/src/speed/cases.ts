import { cpSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { taskText } from "../suite/task.js";
import { longConversation } from "./long-conversation.js";
import { type Server, startServer, type Timed } from "./programs.js";
import type { Rig } from "./rig.js";
import { git, plainEnvironment, SWITCH_DISTANCE } from "./subject.js";
import { untilIdle } from "./usage.js";

/** A case that is ready to be timed. */
export interface Trial {
  time(round: number): Promise<Timed>;
  end?(): Promise<void>;
}

/** One row of the table. */
export interface SpeedCase {
  label: string;
  /** Is asked of a running resident, which all such cases share. */
  isResident?: boolean;
  /** Takes seconds, and so is run fewer times. */
  isSlow?: boolean;
  /** The subject is at its head and indexed, before and after each round. */
  begin(rig: Rig, given: { repoctx: string; resident(): Promise<Server> }): Trial | Promise<Trial>;
}

const WARM_UP_CALLS = 10;
/** By then a resident has begun to take a change in, which must not fall into another case's time. */
const RESIDENT_SETTLES_MS = 250;
const FILES_READ = 20;
/** A file that is younger than this when it is scanned is read again by the next scan. */
const CLOCK_TICK_MS = 60;

/** Brings the index up to date after something was undone, so that the next round has none of that work. */
async function settle(rig: Rig): Promise<void> {
  await setTimeout(CLOCK_TICK_MS);
  await rig.firstread(["index"]);
}

function afterEdit(rig: Rig, ask: Trial["time"]): Trial {
  return {
    async time(round) {
      const undo = rig.edit(round);
      const timed = await ask(round);
      undo();
      await settle(rig);
      return timed;
    },
  };
}

/** Lends an empty cache. */
export async function withColdHome<Result>(
  rig: Rig,
  use: (home: string) => Promise<Result>,
): Promise<Result> {
  const home = join(rig.scratch, rig.newName("home"));
  try {
    return await use(home);
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A server that has answered a few questions and come to rest. They are titles of other tasks, so that each timed one is new to it. */
export async function warmServer(rig: Rig, home: string = rig.home): Promise<Server> {
  const server = await rig.serve({ home });
  for (let call = 1; call <= WARM_UP_CALLS; call++)
    await server.call("prepare_task", { task: taskText(rig.task(-call), "title") });
  await untilIdle(server.pid);
  return server;
}

/** Each resident case has tasks of its own, so that none is answered from what another left in memory. */
function onResident(
  label: string,
  share: number,
  ask: (rig: Rig, server: Server, round: number) => Promise<Timed>,
): SpeedCase {
  return {
    label,
    isResident: true,
    async begin(rig, { resident }) {
      const server = await resident();
      return { time: (round) => ask(rig, server, round + Math.floor(share * rig.taskCount)) };
    },
  };
}

function prepareTask(rig: Rig, server: Server, round: number): Promise<Timed> {
  return server.call("prepare_task", { task: rig.task(round).task });
}

/** The question follows the edit at once, before the resident would take it in by itself. */
async function prepareTaskAfterEdit(rig: Rig, server: Server, round: number): Promise<Timed> {
  const undo = rig.edit(round);
  const timed = await prepareTask(rig, server, round);
  undo();
  await setTimeout(RESIDENT_SETTLES_MS);
  await prepareTask(rig, server, round);
  return timed;
}

type Send = ReturnType<typeof longConversation>;

function inLongConversation(
  hook: string,
  ask: (rig: Rig, send: Send, round: number) => Promise<Timed>,
): SpeedCase {
  return {
    label: `${hook}, with a resident and a 10 MB transcript`,
    isResident: true,
    async begin(rig, { resident }) {
      await resident();
      const send = longConversation(rig);
      return { time: (round) => ask(rig, send, round) };
    },
  };
}

const shortPrompt = (rig: Rig, send: Send, round: number): Promise<Timed> =>
  send("UserPromptSubmit", { prompt: taskText(rig.task(round), "title") });

function emptySearch(rig: Rig, send: Send, round: number): Promise<Timed> {
  const [name] = /\b[A-Z][a-z]+[A-Z]\w+/.exec(rig.task(round).task) ?? ["NoSuchName"];
  return send("PostToolUse", {
    tool_name: "Grep",
    tool_input: { pattern: `class ${name}`, path: "docs" },
    tool_response: { filenames: [], numFiles: 0 },
  });
}

/** A turn of one edit, of which one hook is timed. */
function editTurn(timed: "edit" | "stop") {
  return async (rig: Rig, send: Send, round: number): Promise<Timed> => {
    await shortPrompt(rig, send, round);
    const undo = rig.edit(round);
    const tool_input = { file_path: rig.fixedFiles(round)[0] };
    const edit = await send("PostToolUse", { tool_name: "Edit", tool_input, tool_response: {} });
    const stop = await send("Stop");
    undo();
    await setTimeout(RESIDENT_SETTLES_MS);
    await rig.firstread(["index"]);
    return { edit, stop }[timed];
  };
}

/** It gets a worktree and a home of its own, since it may write in both. */
async function repoctxServer(rig: Rig, command: string): Promise<Trial> {
  const cwd = join(rig.scratch, rig.newName("tree"));
  await git(rig.subject.folder, ["worktree", "add", "--detach", cwd, rig.subject.head]);
  const offline = { REPOCTX_REPORTING: "off", REPOCTX_AUTO_EMBEDDINGS: "0" };
  const env = { ...plainEnvironment(), ...offline, HOME: join(rig.scratch, rig.newName("home")) };
  const server = await startServer({ command, args: ["--repo", cwd], cwd, env });
  const time = (round: number) => server.call("get_task_context", { task: rig.task(round).task });
  await time(0);
  return { time, end: server.close };
}

async function toolHook(rig: Rig): Promise<Trial> {
  const session_id = rig.newName("conversation");
  const afterTool = (tool_name: string, tool_input: object, tool_response: object) =>
    rig.hook("PostToolUse", {
      session_id,
      tool_use_id: rig.newName("call"),
      tool_name,
      tool_input,
      tool_response,
    });
  for (const filePath of rig.fixedFiles(0).slice(0, FILES_READ)) {
    const content = readFileSync(filePath, "utf8");
    const lines = content.split("\n").length;
    const file = { filePath, content, startLine: 1, numLines: lines, totalLines: lines };
    await afterTool("Read", { file_path: filePath }, { type: "text", file });
  }
  return { time: () => afterTool("Bash", { command: "git branch" }, { stdout: "* main\n", stderr: "" }) };
}

async function inNewWorktree(rig: Rig, round: number): Promise<Timed> {
  const { folder, head } = rig.subject;
  const cwd = join(rig.scratch, rig.newName("tree"));
  await git(folder, ["worktree", "add", "--detach", cwd, head]);
  const timed = await rig.plan(round, { cwd });
  await git(folder, ["worktree", "remove", "--force", cwd]);
  return timed;
}

/** Each round has a new copy of the cache, which has never seen the other side. */
function afterSwitch(rig: Rig, round: number, hasResident: boolean): Promise<Timed> {
  return withColdHome(rig, async (home) => {
    cpSync(rig.home, home, { recursive: true });
    const server = hasResident ? await warmServer(rig, home) : undefined;
    await rig.subject.moveTo(rig.subject.away);
    const timed = await rig.plan(round, { home }).finally(server?.close);
    await rig.subject.moveTo(rig.subject.head);
    await settle(rig);
    return timed;
  });
}

/** The cases, by the names that `--case` takes. */
export const CASES = {
  server: onResident("prepare_task on a warm server", 0, prepareTask),
  "server-edit": onResident("prepare_task, just after an edit", 1 / 4, prepareTaskAfterEdit),
  "plan-resident": onResident("plan, with a resident", 2 / 4, (rig, _, round) => rig.plan(round)),
  "prompt-resident": onResident("The prompt hook, with a resident", 3 / 4, (rig, _, round) =>
    rig.prompt(round),
  ),
  "tool-resident": {
    label: "The post-tool hook, with a resident",
    isResident: true,
    begin: (rig, { resident }) => resident().then(() => toolHook(rig)),
  },
  "long-prompt": inLongConversation("The hook at a short prompt", shortPrompt),
  "long-search": inLongConversation("The hook after an empty search", emptySearch),
  "long-edit": inLongConversation("The hook after an edit", editTurn("edit")),
  "long-stop": inLongConversation("The stop hook", editTurn("stop")),
  repoctx: {
    label: "RepoCtx: get_task_context on a warm server",
    isSlow: true,
    begin: (rig, { repoctx }) => repoctxServer(rig, repoctx),
  },
  plan: {
    label: "plan, with no resident",
    begin: (rig) => ({ time: (round) => rig.plan(round) }),
  },
  prompt: {
    label: "The prompt hook, with no resident",
    begin: (rig) => ({ time: (round) => rig.prompt(round) }),
  },
  "plan-edit": {
    label: "plan with no resident, just after an edit",
    begin: (rig) => afterEdit(rig, (round) => rig.plan(round)),
  },
  "prompt-edit": {
    label: "The prompt hook with no resident, just after an edit",
    begin: (rig) => afterEdit(rig, (round) => rig.prompt(round)),
  },
  tool: { label: "The post-tool hook, with no resident", begin: toolHook },
  worktree: {
    label: "plan in a new worktree",
    isSlow: true,
    begin: (rig) => ({ time: (round) => inNewWorktree(rig, round) }),
  },
  switch: {
    label: `plan after a switch of ${SWITCH_DISTANCE} commits`,
    isSlow: true,
    begin: (rig) => ({ time: (round) => afterSwitch(rig, round, false) }),
  },
  "switch-resident": {
    label: `plan after a switch of ${SWITCH_DISTANCE} commits, with a resident`,
    isSlow: true,
    begin: (rig) => ({ time: (round) => afterSwitch(rig, round, true) }),
  },
  first: {
    label: "First answer on a cold cache",
    isSlow: true,
    begin: (rig) => ({
      time: (round) => withColdHome(rig, (home) => rig.firstAnswer(rig.task(round).task, { home })),
    }),
  },
  index: {
    label: "Complete cold index",
    isSlow: true,
    begin: (rig) => ({ time: () => withColdHome(rig, (home) => rig.firstread(["index"], { home })) }),
  },
} satisfies Record<string, SpeedCase>;

/** A name in {@link CASES}. */
export type CaseName = keyof typeof CASES;
