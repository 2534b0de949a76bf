import { type Estimate, mean, shareEstimate } from "../metrics/intervals.js";
import type { Remark, Turn } from "./replay.js";

/** How the hooks did over some turns. A share of nothing is undefined. */
export interface ConversationFigures {
  prompts: number;
  /** Prompts at which files are named. */
  speaks?: Estimate;
  /** Of those, the first file is read or edited in that turn. Turns with a subagent are left out. */
  firstUsed?: Estimate;
  /** Of those, any file is. */
  anyUsed?: Estimate;
  /** Turns that edit an unseen file, where one is among the first three named at the prompt. */
  editsNamed?: Estimate;
  /** The same, counting what is said after searches, before the agent opens the file. */
  editsNamedInTurn?: Estimate;
  /** Remarks after a tool whose first file is used later in the turn. */
  searchUsed?: Estimate;
  /** Means, for a turn. */
  promptCharacters: number;
  toolCharacters: number;
}

/** One point of the trade between speaking and being right. */
export type CurvePoint = { threshold: number } & Pick<
  ConversationFigures,
  "speaks" | "firstUsed" | "editsNamed"
>;

/** What the hook would have named at a prompt, had it spoken. */
export interface Offer {
  strength: number;
  files: string[];
}

const NAMED = 3;
const THRESHOLDS = [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7];

const share = (values: readonly boolean[]): Estimate | undefined =>
  values.length > 0 ? shareEstimate(values.map(Number)) : undefined;
const usesOf = ({ uses }: Turn, path = ""): number[] => (Object.hasOwn(uses, path) ? (uses[path] ?? []) : []);
const namedAtPrompt = ({ atPrompt }: Turn): string[] => atPrompt?.files.slice(0, NAMED) ?? [];

/** Whether a remark's first file was used after it. */
export function isFollowed(turn: Turn, { files: [first], after }: Remark): boolean {
  return usesOf(turn, first).some((call) => call > after);
}

function namedBeforeOpened(turn: Turn): string[] {
  return turn.afterTools.flatMap(({ files, after }) =>
    files.filter((path) => (usesOf(turn, path)[0] ?? 0) > after),
  );
}

export function figuresOf(turns: readonly Turn[]): ConversationFigures {
  const known = turns.filter(({ hasSubagent }) => !hasSubagent);
  const spoken = known.filter((turn) => namedAtPrompt(turn).length > 0);
  const editing = turns.filter(({ unseenEdits }) => unseenEdits.length > 0);
  const namesEdit = (turn: Turn, files: string[]): boolean =>
    files.some((path) => turn.unseenEdits.includes(path));
  return {
    prompts: turns.length,
    speaks: share(turns.map((turn) => namedAtPrompt(turn).length > 0)),
    firstUsed: share(spoken.map((turn) => usesOf(turn, namedAtPrompt(turn)[0]).length > 0)),
    anyUsed: share(
      spoken.map((turn) => turn.atPrompt?.files.some((path) => usesOf(turn, path).length > 0) ?? false),
    ),
    editsNamed: share(editing.map((turn) => namesEdit(turn, namedAtPrompt(turn)))),
    editsNamedInTurn: share(
      editing.map((turn) => namesEdit(turn, [...namedAtPrompt(turn), ...namedBeforeOpened(turn)])),
    ),
    searchUsed: share(
      known.flatMap((turn) =>
        turn.afterTools.filter(({ files }) => files.length > 0).map((remark) => isFollowed(turn, remark)),
      ),
    ),
    promptCharacters: mean(turns.map(({ atPrompt }) => atPrompt?.text.length ?? 0)),
    toolCharacters: mean(
      turns.map(({ afterTools }) => afterTools.reduce((sum, { text }) => sum + text.length, 0)),
    ),
  };
}

/** The figures at other thresholds. They ignore that a file which was named is not offered again. */
export function curveOf(turns: readonly (Turn & { offer?: Offer })[]): CurvePoint[] {
  if (!turns.some(({ offer }) => offer)) return [];
  return THRESHOLDS.map((threshold) => {
    const { speaks, firstUsed, editsNamed } = figuresOf(
      turns.map(({ offer, ...turn }) => ({
        ...turn,
        atPrompt:
          offer && offer.strength >= threshold ? { after: 0, text: "", files: offer.files } : undefined,
      })),
    );
    return { threshold, speaks, firstUsed, editsNamed };
  });
}
