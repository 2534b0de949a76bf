import { summarizeCommands } from "@firstread/agents";
import { isPathLike } from "../mentions.js";
import { compare } from "./changed-file.js";
import type { Action, View } from "./checker.js";
import { runsOf } from "./commands.js";
import type { Change, Work, WorkEvent } from "./work.js";

/** Pairing deleted files with new ones is quadratic. */
const MAX_MOVES = 200;
/** These bring in changes that the agent did not write. */
const FOREIGN_CHANGES = /^(?:pull|merge|rebase|reset|checkout|switch|stash|cherry-pick|revert)$/;
const COMMIT = /^git commit((?: -[\w-]+)*? -[a-z]*)m (["'])(.*?)\2([^&;|]*)/s;

type Shared = Omit<View, "files" | "governs" | "atRule" | "pathTest" | "mainLanguage">;

/** Events with their command lines summarized. */
export function actionsOf(events: readonly WorkEvent[] = []): Action[] {
  return events.flatMap((event): Action[] => {
    if (typeof event !== "string") return [event];
    const paths = event
      .split(/\s+/)
      .slice(1)
      .filter((word) => isPathLike(word, true));
    return summarizeCommands(event).map((summary) => ({
      type: "command",
      ...summary,
      ...(summary.class === "run" && { paths }),
    }));
  });
}

/** A file that moved is compared with what it was, so that its old lines do not count as new. */
function followMoves(changes: readonly Change[]): Change[] {
  const nameOf = ({ path }: Change): string => path.slice(path.lastIndexOf("/"));
  const gone = new Map<Change, string[]>();
  for (const change of changes) {
    const lines = change.status === "deleted" && change.before?.split("\n").filter((line) => line.trim());
    if (lines && lines.length > 0) gone.set(change, lines);
  }
  const originOf = (fresh: Change): Change | undefined => {
    const lines = new Set(fresh.after?.split("\n"));
    return [...gone].find(
      ([old, oldLines]) =>
        oldLines.filter((line) => lines.has(line)).length >=
        oldLines.length * (nameOf(old) === nameOf(fresh) ? 0.5 : 0.8),
    )?.[0];
  };
  const moved = new Set<Change>();
  const followed = changes.map((change): Change => {
    const old = change.status === "added" && gone.size <= MAX_MOVES ? originOf(change) : undefined;
    if (!old) return change;
    gone.delete(old);
    moved.add(old);
    return { ...change, status: "modified", before: old.before };
  });
  return followed.map((change) => (moved.has(change) ? { path: change.path, status: "deleted" } : change));
}

/** The messages that command lines give to `git commit`. */
function messagesIn(events: readonly WorkEvent[] = []): string[] {
  return events.flatMap((event) => {
    const [, before = "", , message, after = ""] = (typeof event === "string" && COMMIT.exec(event)) || [];
    if (message === undefined || /\$|`/.test(message) || /-m\b|--amend|--trailer/.test(before + after))
      return [];
    return / -[a-z]*s|--signoff/.test(before + after)
      ? `${message}\n\nSigned-off-by: the committer`
      : message;
  });
}

/** Whether the agent wrote a change itself. After a pull or the like, only what it edited surely is its own. */
export function ownershipIn(events: readonly WorkEvent[] | undefined): (path: string) => boolean {
  const actions = actionsOf(events);
  const edited = new Set(editsIn(actions));
  return bringsForeignChanges(actions) ? (path) => edited.has(path) : () => true;
}

function editsIn(actions: Action[]): string[] {
  return actions.flatMap((action) => (action.type === "edit" ? action.path : []));
}

function bringsForeignChanges(actions: Action[]): boolean {
  return runsOf(actions).some(
    ({ program, subcommand = "" }) => program === "git" && FOREIGN_CHANGES.test(subcommand),
  );
}

/** What every rule's checks see of the work. */
export function share({
  changes,
  events,
  earlierEvents,
  earlierPaths = [],
  commitMessages = messagesIn(events),
  taskType,
}: Work): Shared {
  const [actions, earlierActions] = [actionsOf(events), actionsOf(earlierEvents)];
  const isMixed = bringsForeignChanges(actions);
  const isOurs = ownershipIn(actions);
  const commits = runsOf(actions).filter(
    ({ program, subcommand }) => program === "git" && subcommand === "commit",
  );
  // The user may commit too while the agent works.
  const madeAll = !events || (!isMixed && commits.length >= commitMessages.length);
  return {
    commitMessages: madeAll ? commitMessages : [],
    allFiles: followMoves(changes)
      .filter(({ path }) => isOurs(path))
      .map(compare),
    doubtfulPaths: [
      ...earlierPaths,
      ...editsIn(earlierActions),
      ...changes.map(({ path }) => path).filter((path) => !isOurs(path)),
    ],
    actions,
    earlierActions,
    taskType,
  };
}
