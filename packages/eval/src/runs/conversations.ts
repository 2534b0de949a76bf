import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, isInputError } from "@firstread/contracts";
import { type Deliberation, SHIPPED_MODEL, type SpeakingModel } from "@firstread/hooks/internal";
import { redactResult } from "@firstread/inventory";
import { curveOf, figuresOf, type Offer } from "../conversations/figures.js";
import type { Recorded } from "../conversations/recorded.js";
import { replayConversation, type Turn } from "../conversations/replay.js";
import { openStage } from "../conversations/stage.js";
import { type Example, trainSpeaking } from "../conversations/train.js";
import { readCommitTimes } from "../git/clones.js";
import type { ConversationReport } from "../pages/conversations.js";
import type { Workplace } from "../tasks/workplace.js";

/** The shipped model, or another for each repository. */
export type ModelFor = (repo: string) => SpeakingModel | undefined;

/** In the order of their first commits, so that the tree and its index move in small steps. */
async function inTimeOrder(conversations: readonly Recorded[], clone: string): Promise<Recorded[]> {
  const startOf = ({ prompts }: Recorded): string => prompts[0]?.baseCommit ?? "";
  const times = await readCommitTimes(clone, conversations.map(startOf));
  return conversations.toSorted((a, b) => (times.get(startOf(a)) ?? 0) - (times.get(startOf(b)) ?? 0));
}

/** The hooks find their cache and their log by this variable, and a replay must leave the user's alone. */
async function withOwnState<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const before = process.env.FIRSTREAD_HOME;
  process.env.FIRSTREAD_HOME = folder;
  try {
    return await work();
  } finally {
    if (before === undefined) delete process.env.FIRSTREAD_HOME;
    else process.env.FIRSTREAD_HOME = before;
  }
}

/** Replays conversations, and gives each turn with what was weighed at its prompt. */
export async function replayAll(
  conversations: readonly Recorded[],
  place: Workplace,
  options: { modelFor: ModelFor; plan: "auto" | "always" },
): Promise<(Example & { offer?: Offer })[]> {
  const examples: (Example & { offer?: Offer })[] = [];
  const progress = place.progress(conversations.length);
  const troubles = new Set<string>();
  const onError = (error: unknown): void => {
    if (!troubles.has(String(error))) place.note(`A hook failed: ${error}`);
    troubles.add(String(error));
  };
  for (const repo of new Set(conversations.map((each) => each.repo))) {
    const own = conversations.filter((each) => each.repo === repo);
    const clone = await (own[0] as Recorded).clone();
    const scratch = realpathSync(mkdtempSync(join(place.work, "conversations-")));
    const weighed: (Deliberation | undefined)[] = [];
    await withOwnState(join(scratch, "state"), async () => {
      const observe = (deliberation: Deliberation) => void weighed.splice(-1, 1, deliberation);
      const stage = await openStage(clone, scratch, {
        model: options.modelFor(repo),
        plan: options.plan,
        observe,
        onError,
      });
      const send: typeof stage.send = (payload) => {
        if (payload.hook_event_name === "UserPromptSubmit") weighed.push(undefined);
        return stage.send(payload);
      };
      try {
        for (const conversation of await inTimeOrder(own, clone)) {
          weighed.length = 0;
          const turns = await replayConversation(conversation, { ...stage, send }).catch(
            (error: unknown): Turn[] => {
              if (!isInputError(error)) throw error;
              place.note(`${conversation.id} is left out: ${error.message}`);
              return [];
            },
          );
          turns.forEach((turn, at) => {
            const { choice, ...deliberation } = weighed[at] ?? {};
            const offer = choice && {
              strength: choice.strength,
              files: choice.places.map(({ path }) => path),
            };
            examples.push({ turn, offer, deliberation: "turn" in deliberation ? deliberation : undefined });
          });
          progress.step(repo);
        }
      } finally {
        await stage.close();
        rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
      }
    });
  }
  progress.clear();
  if (examples.length > 0) return examples;
  throw new InputError("no_tasks", "No conversation could be replayed. See the problems above.");
}

/** The figures of replayed turns. Only a timeline holds the prompts' words. */
export function reportOn(
  examples: readonly (Example & { offer?: Offer })[],
  hasTimeline: boolean,
): ConversationReport {
  const turns = examples.map(({ turn, offer }) => ({ ...turn, offer }));
  const groups: [string, Turn[]][] = [
    ["All", turns],
    ["First prompts", turns.filter(({ isFirst }) => isFirst)],
    ["Later prompts", turns.filter(({ isFirst }) => !isFirst)],
    ...[...new Set(turns.map(({ repo }) => repo))].map((repo): [string, Turn[]] => [
      repo,
      turns.filter((turn) => turn.repo === repo),
    ]),
  ];
  return {
    schemaVersion: 1,
    conversations: new Set(turns.map(({ conversation }) => conversation)).size,
    groups: groups.filter(([, own]) => own.length > 0).map(([name, own]) => ({ name, ...figuresOf(own) })),
    curve: curveOf(turns),
    ...(hasTimeline && {
      timeline: redactResult(examples.map(({ turn }) => ({ ...turn, uses: { ...turn.uses } }))),
    }),
  };
}

/** Replays in silence, then fits one model to all repositories, and for each repository one to all the others. */
export async function trainOnConversations(
  conversations: readonly Recorded[],
  place: Workplace,
): Promise<{ model: SpeakingModel; folds: Record<string, SpeakingModel> }> {
  const silent = { ...SHIPPED_MODEL, threshold: Number.POSITIVE_INFINITY };
  const examples = await replayAll(conversations, place, { modelFor: () => silent, plan: "auto" });
  const repos = [...new Set(examples.map(({ turn }) => turn.repo))];
  const without = (repo: string) => trainSpeaking(examples.filter(({ turn }) => turn.repo !== repo));
  return {
    model: trainSpeaking(examples),
    folds: Object.fromEntries(repos.length > 1 ? repos.map((repo) => [repo, without(repo)]) : []),
  };
}
