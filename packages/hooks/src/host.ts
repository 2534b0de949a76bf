import type { Repo } from "@firstread/compiler";
import type { Candidate } from "./speaking/candidates.js";
import type { Choice, SpeakingModel } from "./speaking/choose.js";
import type { Features } from "./speaking/prompt-features.js";

/** What was weighed at one prompt. */
export interface Deliberation {
  candidates: Candidate[];
  turn: Features;
  choice: Choice;
}

/** What a hook has done so far, from which another process can go on. */
export interface HookProgress {
  /** How many of the event's handlers have ended. */
  handled: number;
  blocks: string[];
  messages: string[];
  sendBack?: string;
}

/** A process that runs a hook for another. */
export interface HookHost {
  /** The event's working tree, which stays open. */
  repo: Repo;
  /** The caller's. */
  cwd: string | undefined;
  env: NodeJS.ProcessEnv;
  /** Aborted when the caller has stopped waiting. */
  signal?: AbortSignal;
  onProgress?(progress: HookProgress): void;
  /** For measuring and training: another model, and a look at what each prompt's choice was made from. */
  speaking?: { model?: SpeakingModel; observe?(deliberation: Deliberation): void };
}
