import type { Socket } from "node:net";
import type { Repo } from "@firstread/compiler";
import { type IndexProgress, isInputError } from "@firstread/contracts";
import { runHook } from "@firstread/hooks";
import {
  type News,
  type Outcome,
  type Question,
  REMOTE_METHODS,
  receive,
  type Status,
  send,
  settingsIn,
} from "./protocol.js";

/** What answers. */
export interface Answerer {
  use<Result>(work: (repo: Repo) => Promise<Result>): Promise<Result>;
  status(): Status;
  count(): void;
}

const HEARTBEAT_MS = 150;
/** Room for the longest payload that a caller sends, with its escapes. A caller that is cut off does the work. */
const LONGEST_QUESTION = 10 << 20;

/** These decide which files are indexed and where data is kept, so they cannot differ from question to question. */
const FIXED_SETTINGS = [
  ...["HOME", "USERPROFILE", "LOCALAPPDATA", "FIRSTREAD_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"],
  ...["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"],
];
/** And these decide which model is loaded. */
const SEMANTIC_SETTINGS = ["FIRSTREAD_EMBEDDING_MODEL", "NODE_PATH"];

function findMismatch({ request, env }: Question): string | undefined {
  const own = settingsIn(process.env);
  const isSemantic = request.kind === "repo" && request.options.semantic;
  return [...FIXED_SETTINGS, ...(isSemantic ? SEMANTIC_SETTINGS : [])].find(
    (name) => own[name] !== env[name],
  );
}

/** Does what a question asks, through the very functions that the caller would use. */
async function work(
  { request, cwd, env }: Question,
  answerer: Answerer,
  call: { signal: AbortSignal; onProgress(progress: IndexProgress): void },
  tell: (news: News) => void,
): Promise<unknown> {
  if (request.kind === "status") return answerer.status();
  answerer.count();
  if (request.kind === "hook") {
    return answerer.use((repo) =>
      runHook(request.client, request.payload, {
        ...request.options,
        host: { repo, cwd, env, signal: call.signal, onProgress: (hook) => tell({ hook }) },
        onSaid: (said) => tell({ said }),
        onError: (error) => tell({ trouble: String(error instanceof Error ? error.stack : error) }),
      }),
    );
  }
  if (request.kind !== "repo" || !Object.hasOwn(REMOTE_METHODS, request.method))
    throw new Error("unknown request");
  const { method, operands, options } = request;
  return answerer.use((repo) =>
    (repo[method] as (...args: unknown[]) => Promise<unknown>)(...operands, { ...options, ...call, env }),
  );
}

async function outcomeOf(question: Question, socket: Socket, answerer: Answerer): Promise<Outcome> {
  const mismatch = findMismatch(question);
  if (mismatch) return { declined: `the resident was started with another ${mismatch}` };
  // This process was stopped for a while, and the caller has done the work.
  if (Date.now() > question.expires) return { declined: "the resident was too late" };

  const hungUp = new AbortController();
  socket.on("close", () => hungUp.abort());
  let progress: IndexProgress | undefined;
  const heartbeat = setInterval(() => {
    send(socket, { progress });
    progress = undefined;
  }, HEARTBEAT_MS);
  const onProgress = (latest: IndexProgress): void => {
    progress = latest;
  };
  try {
    return {
      answer: await work(question, answerer, { signal: hungUp.signal, onProgress }, (news) =>
        send(socket, news),
      ),
    };
  } catch (error) {
    // A fault is met again by the caller, who can report it in full.
    return isInputError(error)
      ? { refusal: { code: error.code, message: error.message } }
      : { declined: "the resident failed" };
  } finally {
    clearInterval(heartbeat);
  }
}

/** Answers one connection's question. */
export function answer(socket: Socket, answerer: Answerer): void {
  let isAsked = false;
  const onQuestion = (question: Question): void => {
    if (isAsked) return;
    isAsked = true;
    if (question.request.kind === "follow") return;
    outcomeOf(question, socket, answerer).then(
      (outcome) => {
        send(socket, outcome);
        socket.end();
      },
      () => socket.destroy(),
    );
  };
  receive(socket, onQuestion, LONGEST_QUESTION);
}
