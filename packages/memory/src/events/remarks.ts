import type { AgentEvent } from "./event.js";

/** One thing that a hook said. */
export interface SaidRemark {
  time: number;
  client: string;
  /** `prompt`, `search`, `edit`, `stop`, `stale`, `subagent`, `rules` or `card`. */
  moment: string;
  files: string[];
  characters: number;
  /** Whether its first file was then read or edited, before the next prompt; null if it named none. */
  used: boolean | null;
}

/** What the hooks said, what it cost, and how often it was used. */
export interface RemarkSummary {
  prompts: number;
  moments: { moment: string; remarks: number; characters: number; namingFiles: number; used: number }[];
  /** Newest first. */
  latest: SaidRemark[];
}

const LATEST = 10;

function followRemarks(events: readonly AgentEvent[]): SaidRemark[] {
  const remarks: SaidRemark[] = [];
  const openByConversation = new Map<string, SaidRemark[]>();
  for (const event of events) {
    const open = openByConversation.get(event.conversation) ?? [];
    openByConversation.set(event.conversation, open);
    if (event.type === "prompt" && event.subagent === undefined) open.length = 0;
    if (event.type === "remark") {
      const { time, client, moment, files, characters } = event;
      const remark = { time, client, moment, files, characters, used: files.length > 0 ? false : null };
      remarks.push(remark);
      open.push(remark);
    }
    if (event.type === "read" || event.type === "edit")
      for (const remark of open) if (remark.files[0] === event.path) remark.used = true;
  }
  return remarks;
}

/** Sums up a log's remarks. */
export function summarizeRemarks(events: readonly AgentEvent[]): RemarkSummary {
  const remarks = followRemarks(events);
  return {
    prompts: events.filter(({ type }) => type === "prompt").length,
    moments: [...new Set(remarks.map(({ moment }) => moment))].sort().map((moment) => {
      const own = remarks.filter((remark) => remark.moment === moment);
      return {
        moment,
        remarks: own.length,
        characters: own.reduce((sum, { characters }) => sum + characters, 0),
        namingFiles: own.filter(({ used }) => used !== null).length,
        used: own.filter(({ used }) => used).length,
      };
    }),
    latest: remarks.slice(-LATEST).reverse(),
  };
}
