import type { CallOptions, Repo } from "@firstread/compiler";
import type { PlanOptions } from "@firstread/contracts";
import { openResident } from "@firstread/resident";
import { Recent } from "./recent.js";

/** The server's command-line options. */
export interface ServeOptions {
  repo?: string;
  compat?: string;
  maxReplyBytes?: number;
  /** Whether Claude Code's plugin started the server. */
  plugin?: boolean;
}

/** A task as it was asked, so that its packs can be named by the plan's id. */
export interface AskedTask {
  root: string;
  task: string;
  options: PlanOptions;
}

function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

/** What the server holds between calls. All of it is bounded, and none is written to disk. */
export class Session {
  readonly options: ServeOptions;
  /** Noted at once, since a folder that is deleted later has no name to report. */
  readonly startFolder = workingFolder();
  readonly resident = openResident();
  /** By task id. */
  readonly tasks = new Recent<AskedTask>(8);
  /** The parts of packs that did not fit one reply, so that later parts continue the very same pack. */
  readonly packParts = new Recent<string[]>(4);

  constructor(options: ServeOptions) {
    this.options = options;
  }
}

/** What a tool, a resource or a prompt works with. */
export interface Request {
  session: Session;
  repo: Repo;
  /** For every call to `repo`: cancellation, progress and the time allowed. */
  call: CallOptions;
  /** The most that the client takes in one reply. */
  maxBytes: number;
}
