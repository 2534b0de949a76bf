import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { describeTool, type ToolCall } from "@firstread/agents";
import { InputError, warnOfUnknownOptions } from "@firstread/contracts";
import {
  type Corrected,
  FRESHNESS_POLICIES,
  type FreshnessOptions,
  type FreshnessSession,
  type PreparedRequest,
  type PrepareOptions,
} from "./api.js";
import { Engine, type Settings } from "./engine.js";
import { countReads } from "./ledger/model.js";
import { isUntouched, statOf } from "./ledger/stamp.js";
import { State, sessionFolderName } from "./ledger/state.js";
import { isFields } from "./results/fields.js";

const DEFAULT_BUDGET_BYTES = 128 * 1024;
const MIN_BUDGET_BYTES = 1024;

function checkText(name: string, value: unknown): void {
  if (value === undefined || (typeof value === "string" && value !== "" && !value.includes("\0"))) return;
  throw new InputError(
    "bad_option",
    `${name} is ${JSON.stringify(value)}. Give it as text, or leave it out.`,
  );
}

function realRoot(root: unknown): string {
  if (typeof root !== "string" || !statOf(root)?.isDirectory()) {
    throw new InputError(
      "folder_missing",
      `The root ${JSON.stringify(root)} is not a folder. Name the project's folder.`,
    );
  }
  return realpathSync.native(root);
}

function settingsOf(options: FreshnessOptions): Settings {
  const {
    policy = "append",
    budgetBytes = DEFAULT_BUDGET_BYTES,
    agentRoot,
    stateFolder,
    sessionId,
  } = options;
  if (!FRESHNESS_POLICIES.includes(policy)) {
    const known = FRESHNESS_POLICIES.join(", ");
    throw new InputError("unknown_policy", `${JSON.stringify(policy)} is not a policy. Use one of ${known}.`);
  }
  if (!Number.isSafeInteger(budgetBytes) || budgetBytes < MIN_BUDGET_BYTES) {
    const problem = `The budget is ${JSON.stringify(budgetBytes)}.`;
    throw new InputError(
      "bad_budget",
      `${problem} Give a whole number of bytes, ${MIN_BUDGET_BYTES} or more.`,
    );
  }
  for (const [name, value] of Object.entries({ agentRoot, stateFolder, sessionId })) checkText(name, value);
  if (stateFolder !== undefined && sessionId === undefined) {
    throw new InputError(
      "bad_option",
      "stateFolder needs a sessionId. Give one that names the conversation.",
    );
  }
  return { policy, budgetBytes, agentRoot: agentRoot === undefined ? undefined : resolve(agentRoot) };
}

function touchesFiles(call: ToolCall): boolean {
  const { reads, edits } = describeTool(call);
  return reads.length > 0 || edits.length > 0;
}

function checkCalls(calls: unknown): void {
  const isCall = (call: unknown) =>
    isFields(call) &&
    typeof call.name === "string" &&
    (call.output === undefined || typeof call.output === "string");
  if (Array.isArray(calls) && calls.every(isCall)) return;
  throw new InputError(
    "malformed_calls",
    "The calls are malformed. Pass a list of { name, input, output } with text for name and output.",
  );
}

/** Starts tracking a conversation, or takes it up again from its saved state. */
export function openFreshness(options: FreshnessOptions): FreshnessSession {
  warnOfUnknownOptions("openFreshness", options, {
    root: true,
    policy: true,
    budgetBytes: true,
    agentRoot: true,
    stateFolder: true,
    sessionId: true,
  });
  const root = realRoot(options?.root);
  const settings = settingsOf(options);
  const { stateFolder, sessionId = "" } = options;
  const state = new State(
    root,
    stateFolder && join(resolve(stateFolder), sessionFolderName(root, sessionId)),
  );

  const engine = new Engine(state, settings);
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(work: () => Promise<T>): Promise<T> => {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  };

  return {
    prepare: <Message>(messages: readonly Message[], request: PrepareOptions = {}) =>
      inTurn(async () => {
        warnOfUnknownOptions("prepare", request, { format: true, cwd: true });
        checkText("cwd", request.cwd);
        const conversation = engine.read(messages, request);
        return (await state.update(() => engine.prepare(conversation, request))) as PreparedRequest<Message>;
      }),

    correct: (request = {}) =>
      inTurn(async (): Promise<Corrected> => {
        warnOfUnknownOptions("correct", request, {
          calls: true,
          cwd: true,
          maxBytes: true,
          garbles: true,
          ownEdits: true,
        });
        const { calls = [], cwd, garbles, ownEdits, maxBytes = settings.budgetBytes } = request;
        checkCalls(calls);
        checkText("cwd", cwd);
        state.reload();
        const { files, pending } = state.ledger;
        const relevant = calls.filter(touchesFiles);
        if (relevant.length === 0 && !pending && files.every((file) => isUntouched(root, file))) {
          const trackedReads = countReads(files.flatMap(({ sightings }) => sightings));
          const diagnostics = state.diagnostics.splice(0);
          return { text: "", trackedReads, inserted: [], omitted: [], insertedBytes: 0, diagnostics };
        }
        const budget = maxBytes >= MIN_BUDGET_BYTES ? Math.min(maxBytes, settings.budgetBytes) : 0;
        return state.update(() => engine.correct({ calls: relevant, cwd, garbles, ownEdits }, budget));
      }),

    forget: () => inTurn(async () => state.forget()),
  };
}
