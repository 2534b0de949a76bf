// Everything beyond a comparison of stat data. A hook that finds nothing to do never loads this module.
import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { ToolCall } from "@firstread/agents";
import { type Diagnostic, InputError } from "@firstread/contracts";
import {
  type Corrected,
  type CorrectOptions,
  type FreshnessPolicy,
  type FreshnessReport,
  type PreparedRequest,
  type PrepareOptions,
  StaleRequestError,
} from "./api.js";
import { type Conversation, type DigestCache, readConversation } from "./formats/conversation.js";
import { type Correction, countReads, PLAYED, type TrackedFile } from "./ledger/model.js";
import type { State } from "./ledger/state.js";
import { type AppendPlan, planAppend } from "./policies/append.js";
import { type Plan, rangeOf, type Scene } from "./policies/plan.js";
import { applyRewrites, planRewrite } from "./policies/rewrite.js";
import { literal, someOf } from "./policies/wording.js";
import type { Fields } from "./results/fields.js";
import { observationsOf, shellEditsOf } from "./results/observations.js";
import { openDisk, pathInside, realPathOf } from "./tracking/disk.js";
import { Tracker } from "./tracking/tracker.js";

/** A session's options, checked. */
export interface Settings {
  policy: FreshnessPolicy;
  budgetBytes: number;
  agentRoot: string | undefined;
}

/** A hook runs right after its tool, so a file that is older than this was not changed in between. */
const HOOK_DELAY_MS = 10_000;
/** Room for naming the files that would not hold still. */
const UNSTEADY_BYTES = 300;

/** The path with the links in its existing part resolved. */
function realLocation(path: string): string {
  return (
    realPathOf(path) ?? (dirname(path) === path ? path : join(realLocation(dirname(path)), basename(path)))
  );
}

function warning(code: string, message: string, paths: string[]): Diagnostic {
  return { code, severity: "warning", message, paths };
}

/** Tracks one conversation and plans its requests. Call it inside `state.update`. */
export class Engine {
  readonly #state: State;
  readonly #settings: Settings;
  readonly #digests: DigestCache = new Map();

  constructor(state: State, settings: Settings) {
    this.#state = state;
    this.#settings = settings;
  }

  /** Checks a message list. This touches no state. */
  read(messages: unknown, { format }: PrepareOptions): Conversation {
    const conversation = readConversation(messages, format, this.#digests);
    const { policy } = this.#settings;
    if (policy !== "append" && conversation.hasSignedReasoning) {
      const problem = `The ${policy} policy rewrites history, which would invalidate this conversation's signed reasoning.`;
      throw new InputError("signed_reasoning", `${problem} Use the append policy.`);
    }
    return conversation;
  }

  /** Makes the request for a conversation. */
  async prepare(conversation: Conversation, { cwd }: PrepareOptions): Promise<PreparedRequest<Fields>> {
    const { ledger } = this.#state;
    const { policy, budgetBytes } = this.#settings;
    const { format, results, anchors, texts } = conversation;
    const tracker = await this.#trackerSince(ledger.observedAt);
    await this.#observe(tracker, results, cwd);

    const corrections =
      policy === "append" ? ledger.corrections.filter(({ anchor }) => anchors.has(anchor)) : [];
    const present = new Set([...results, ...corrections].map(({ key }) => key));
    const scene = await this.#sceneOf(tracker, (key) => present.has(key), budgetBytes);
    const [anchor = "", last = -1] = [...anchors].at(-1) ?? [];
    const messages = [...conversation.messages];
    const notes = new Map<number, string[]>();
    const addNote = (at: number, text: string) => notes.set(at, [...(notes.get(at) ?? []), text]);

    let plan: Plan;
    // The model is not asked anything while its script runs, so what there is to say waits.
    const pending = conversation.isInScript ? { ...scene, files: [] } : scene;
    if (policy === "append") {
      const appended = await this.#verified(scene, () => planAppend(pending, corrections));
      if (appended.text !== "") corrections.push(this.#commit(appended, anchor, appended.text));
      for (const correction of corrections) {
        const at = anchors.get(correction.anchor) ?? last;
        // A host may have stored what it sent.
        const isThere = texts.slice(at + 1, at + 4).includes(correction.text);
        if (!isThere) addNote(at, correction.text);
      }
      plan = appended;
    } else {
      const rewritten = await this.#verified(scene, () => planRewrite(scene, policy));
      for (const { key, output, message, part } of results) {
        const text = applyRewrites(output, rewritten.rewrites.get(key) ?? []);
        if (text !== output) messages[message] = format.withResult(messages[message] ?? {}, part, text);
      }
      if (rewritten.text !== "" && !conversation.isInScript) addNote(last, rewritten.text);
      plan = rewritten;
    }
    return {
      ...this.#report(scene, plan),
      messages: messages.flatMap((message, at) => [
        message,
        ...(notes.get(at) ?? []).map((text) => format.note(text, message)),
      ]),
    };
  }

  /** Makes the text for a hook event. With a budget of 0 it only takes the calls in. */
  async correct({ calls = [], cwd, garbles, ownEdits }: CorrectOptions, budget: number): Promise<Corrected> {
    const { ledger } = this.#state;
    const tracker = await this.#trackerSince(Date.now() - HOOK_DELAY_MS);
    const keyed = calls.map((call) => {
      const digest = createHash("sha1")
        .update(JSON.stringify([call.input, call.output]))
        .digest("base64url");
      return { ...call, key: `${call.id ?? this.#state.nextId()}:${digest.slice(0, 12)}` };
    });
    // Otherwise the outcome of a shell's edit is shown, as any other change is.
    for (const call of ownEdits === false ? keyed : []) {
      for (const { path, command } of shellEditsOf(call))
        await tracker.observeScripted(call.key, this.#pathOf(path, cwd), command);
    }
    await this.#observe(tracker, keyed, cwd);
    const scene = {
      ...(await this.#sceneOf(tracker, () => true, budget)),
      garbles,
      skipsOwnEdits: ownEdits === false,
    };
    ledger.pending = true;
    if (budget === 0)
      return { ...this.#report(scene, { text: "", shown: new Map(), omitted: [] }), text: "" };

    let plan: AppendPlan;
    try {
      plan = await this.#verified(scene, () => planAppend(scene, ledger.corrections));
    } catch (error) {
      if (!(error instanceof StaleRequestError)) throw error;
      // A hook cannot stop the request. The corrections wait for the next event.
      const names = someOf(error.paths.map(literal));
      const files =
        Buffer.byteLength(names) <= UNSTEADY_BYTES ? names : `${error.paths.length} files that you read`;
      const text = `[firstread]\nStill being written, so what you saw is outdated: ${files}. Read again before you rely on it.`;
      this.#state.diagnostics.push(warning(error.code, error.message, error.paths));
      return { ...this.#report(scene, { text, shown: new Map(), omitted: [] }), text };
    }
    // The client keeps the text, so the ledger need not.
    if (plan.text !== "") this.#commit(plan, "", "");
    ledger.pending = plan.isPartial;
    return { ...this.#report(scene, plan), text: plan.text };
  }

  async #trackerSince(quietSince: number): Promise<Tracker> {
    const { ledger, diagnostics } = this.#state;
    return new Tracker(this.#state, await openDisk(ledger.root, diagnostics), quietSince);
  }

  /** The path from the root; undefined when it leads outside. */
  #pathOf(typed: string, cwd: string | undefined): string | undefined {
    const { root } = this.#state.ledger;
    const { agentRoot } = this.#settings;
    if (typed.includes("\0")) return undefined;
    const expanded =
      agentRoot === undefined && typed.startsWith("~/") ? join(homedir(), typed.slice(2)) : typed;
    const absolute = resolve(agentRoot ?? root, cwd ?? "", expanded);
    const mounted = agentRoot === undefined ? undefined : pathInside(agentRoot, absolute);
    return pathInside(root, realLocation(mounted === undefined ? absolute : join(root, mounted)));
  }

  async #observe(
    tracker: Tracker,
    results: (ToolCall & { key: string })[],
    cwd: string | undefined,
  ): Promise<void> {
    const { ledger, diagnostics } = this.#state;
    const observed = new Set(ledger.observed);
    const fresh = results.filter(({ key }) => !observed.has(key));
    if (fresh.length === 0) return;
    // File times lag the clock by up to a tick.
    const now = Date.now() - 2100;
    for (const result of fresh) {
      for (const observation of observationsOf(result)) {
        const path = this.#pathOf(observation.path, cwd);
        if (path !== undefined) await tracker.observe(result.key, path, observation);
        else {
          const message = `${literal(observation.path)} is not a file in the root, so it is not kept current.`;
          diagnostics.push({ code: "outside_root", severity: "info", message, paths: [] });
        }
      }
      ledger.observed.push(result.key);
    }
    ledger.observedAt = now;
    ledger.files = ledger.files.filter(({ sightings }) => sightings.length > 0);
  }

  async #sceneOf(tracker: Tracker, isPresent: Scene["isPresent"], budget: number): Promise<Scene> {
    const files = this.#state.ledger.files
      .map((file) => ({ file, sightings: file.sightings.filter(({ key }) => isPresent(key)) }))
      .filter(({ sightings }) => sightings.length > 0);
    for (const file of this.#state.ledger.files) if (file.hash.startsWith(PLAYED)) await tracker.sync(file);
    for (const { file } of files) await tracker.sync(file);
    const newest = ({ sightings }: Scene["files"][number]) => sightings.at(-1)?.id ?? 0;
    return { tracker, isPresent, budget, files: files.sort((a, b) => newest(b) - newest(a)) };
  }

  /** Plans, then checks against the disk all that the plan speaks of. On a mismatch it plans once more. */
  async #verified<P extends Plan>({ tracker }: Scene, makePlan: () => Promise<P>): Promise<P> {
    const outdatedBy = (plan: P): TrackedFile[] =>
      [...plan.shown.keys()].filter((file) => tracker.disk.read(file.path).hash !== file.hash);
    const first = await makePlan();
    const outdated = outdatedBy(first);
    if (outdated.length === 0) return first;
    for (const file of outdated) await tracker.sync(file, true);
    const second = await makePlan();
    const paths = outdatedBy(second).map(({ path }) => path);
    if (paths.length > 0) throw new StaleRequestError(paths);
    return second;
  }

  /** Puts a correction in the ledger. The code that it shows is tracked like any read. */
  #commit({ shown, settles, relies }: AppendPlan, anchor: string, text: string): Correction {
    const state = this.#state;
    const correction = { key: `correction ${state.nextId()}`, anchor, text, settles, relies };
    state.ledger.corrections.push(correction);
    for (const [file, spans] of shown) {
      for (const span of spans) {
        const origin = {
          id: state.nextId(),
          key: correction.key,
          kind: "correction",
          numbered: true,
        } as const;
        file.sightings.push({ ...origin, firstStart: span.start, runs: [{ row: 0, ...span }], changes: [] });
      }
    }
    return correction;
  }

  #report({ files }: Scene, { text, shown, omitted }: Plan): FreshnessReport {
    const diagnostics = this.#state.diagnostics.splice(0);
    if (omitted.length > 0) {
      const message =
        "Some current code did not fit the budget, and is only named. Raise the budget to show it.";
      diagnostics.push(warning("over_budget", message, [...new Set(omitted.map(({ path }) => path))]));
    }
    return {
      trackedReads: countReads(files.flatMap(({ sightings }) => sightings)),
      inserted: [...shown].flatMap(([file, spans]) => spans.map((span) => rangeOf(file, span))),
      omitted,
      insertedBytes: Buffer.byteLength(text),
      diagnostics,
    };
  }
}
