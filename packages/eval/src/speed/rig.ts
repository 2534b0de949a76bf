import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "@firstread/contracts";
import type { SuiteRow } from "../suite/task.js";
import { type Launch, runProgram, type Server, startServer, type Timed } from "./programs.js";
import { plainEnvironment, type Subject } from "./subject.js";

/** The arguments of the scan that every time is compared with. */
export const SCAN_ARGUMENTS = ["-c", "-i", "URLField|ValidationError"];

/** Where one call runs, when that is not the subject with its warm cache. */
interface Place {
  cwd?: string;
  home?: string;
}

/** What a run measures, and with what. */
interface RigOptions {
  subject: Subject;
  tasks: readonly SuiteRow[];
  /** The built `firstread` program. */
  program: string;
  /** A folder for caches and further trees. */
  scratch: string;
}

/** Makes the calls that the cases time. */
export class Rig {
  readonly subject: Subject;
  readonly scratch: string;
  /** Holds the warm cache. */
  readonly home: string;
  readonly #tasks: readonly SuiteRow[];
  readonly #program: string;
  #serial = 0;

  constructor({ subject, tasks, program, scratch }: RigOptions) {
    this.subject = subject;
    this.scratch = scratch;
    this.home = join(scratch, "home");
    this.#tasks = tasks;
    this.#program = program;
  }

  get taskCount(): number {
    return this.#tasks.length;
  }

  /** The tasks are taken in turn; a negative round counts from the end. */
  task(round: number): SuiteRow {
    return this.#tasks.at(round % this.#tasks.length) as SuiteRow;
  }

  /** A name that this run has not used. */
  newName(kind: string): string {
    return `${kind}_${++this.#serial}`;
  }

  #launch(args: string[], { cwd = this.subject.folder, home = this.home }: Place = {}): Launch {
    const env = { ...plainEnvironment(), FIRSTREAD_HOME: home, FIRSTREAD_DEBUG: "1" };
    return { command: process.execPath, args: [this.#program, ...args], cwd, env };
  }

  /** One ripgrep scan of the subject. Finding nothing is no failure. */
  scan(): Promise<Timed> {
    const launch = { ...this.#launch([]), command: "rg", args: [...SCAN_ARGUMENTS, "."] };
    return runProgram(launch, "", (status) => status === 0 || status === 1);
  }

  firstread(args: string[], place?: Place): Promise<Timed> {
    return runProgram(this.#launch(args, place));
  }

  plan(round: number, place?: Place): Promise<Timed> {
    return runProgram(this.#launch(["plan", "-"], place), this.task(round).task);
  }

  /** One event of Claude Code. A hook always exits 0, so only its debug output tells of a failure. */
  hook(event: string, fields: object, place?: Place): Promise<Timed> {
    const launch = this.#launch(["hook", "claude"], place);
    const payload = { hook_event_name: event, cwd: launch.cwd, ...fields };
    return runProgram(launch, JSON.stringify(payload), (status, complaint) => status === 0 && !complaint);
  }

  /** The first prompt of a new conversation. */
  prompt(round: number, place?: Place): Promise<Timed> {
    const fields = { session_id: this.newName("conversation"), prompt: this.task(round).task };
    return this.hook("UserPromptSubmit", fields, place);
  }

  serve(place?: Place): Promise<Server> {
    return startServer(this.#launch(["mcp"], place));
  }

  /** Starts a server and asks it at once. The time includes its start. */
  async firstAnswer(task: string, place: Place): Promise<Timed & { plan: Plan }> {
    const start = performance.now();
    const server = await this.serve(place);
    try {
      const timed = await server.call("prepare_task", { task, format: "json" });
      // Its workers are still running, so their CPU time is not known.
      return {
        ...timed,
        cpuMilliseconds: undefined,
        milliseconds: performance.now() - start,
        plan: JSON.parse(timed.output),
      };
    } finally {
      await server.close();
    }
  }

  /** The absolute paths of the files that the tasks' fixes changed, from the round's task on. */
  fixedFiles(round: number): string[] {
    const paths = this.#tasks.flatMap((_, at) => this.task(round + at).goldFiles);
    return [...new Set(paths)].map((path) => join(this.subject.folder, path)).filter(existsSync);
  }

  /** Edits a file that the round's task is about: Python gets a new function, others a comment. Gives the undo. */
  edit(round: number): () => void {
    const [path] = this.fixedFiles(round);
    if (!path) throw new Error("The commit has none of the tasks' gold files, so there is nothing to edit.");
    const original = readFileSync(path);
    const name = this.newName("added_step");
    const addition = path.endsWith(".py") ? `\n\ndef ${name}(value):\n    return value\n` : `\n// ${name}\n`;
    writeFileSync(path, Buffer.concat([original, Buffer.from(addition)]));
    return () => writeFileSync(path, original);
  }
}
