import { connect } from "node:net";
import { addressOf, distrustOf, endpointOf } from "../address.js";
import {
  type News,
  type Outcome,
  type Question,
  type Request,
  receive,
  send,
  settingsIn,
} from "../protocol.js";

/** A resident speaks several times a second, except during one long step of indexing. */
const PATIENCE_MS = 2000;

export const NONE_RUNNING = "no resident of this build is running for this working tree";

interface AskOptions {
  onNews?(news: News): void;
  /** How long the resident may be silent. */
  patienceMs?: number;
  signal?: AbortSignal;
}

function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

/** A request from this process. */
export function questionOf(request: Request, patienceMs: number = PATIENCE_MS): Question {
  return { request, cwd: workingFolder(), env: settingsIn(process.env), expires: Date.now() + patienceMs };
}

/** Asks the working tree's resident. Whatever goes wrong is `declined`, with the reason; only an abort rejects. */
export async function ask(root: string, request: Request, options: AskOptions = {}): Promise<Outcome> {
  const { onNews, patienceMs = PATIENCE_MS, signal } = options;
  signal?.throwIfAborted();
  if (process.env.FIRSTREAD_RESIDENT === "0") return { declined: "FIRSTREAD_RESIDENT is 0" };
  let endpoint: string;
  try {
    const address = addressOf(root);
    const distrust = distrustOf(address);
    if (distrust) return { declined: distrust };
    endpoint = endpointOf(address);
  } catch {
    return { declined: NONE_RUNNING };
  }

  const socket = connect({ path: endpoint, signal });
  const outcome = await new Promise<Outcome>((resolve) => {
    let declined = NONE_RUNNING;
    socket.on("connect", () => {
      declined = "the resident ended before it had answered";
      send(socket, questionOf(request, patienceMs));
    });
    socket.on("error", () => {}).on("close", () => resolve({ declined }));
    // After a stall of this process the timer fires before waiting news is read, so give that one more turn.
    socket.setTimeout(patienceMs).on("timeout", () => {
      const heard = socket.bytesRead;
      setImmediate(() => {
        if (socket.bytesRead === heard) resolve({ declined: `the resident was silent for ${patienceMs} ms` });
      });
    });
    receive<News | Outcome>(socket, (message) => {
      if ("answer" in message || "refusal" in message || "declined" in message) resolve(message);
      else onNews?.(message);
    });
  });
  socket.destroy();
  signal?.throwIfAborted();
  return outcome;
}
