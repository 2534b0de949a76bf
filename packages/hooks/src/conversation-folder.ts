import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { HookEvent } from "@firstread/agents";
import { nameFor, stateFolders } from "@firstread/state";

const EXPIRY_MS = 7 * 24 * 60 * 60 * 1000;

/** The folder of all conversations' state. */
export function conversationsFolder(): string {
  return join(stateFolders().cache, "conversations");
}

/** The state folder of one model context in one working tree. The client's id never becomes part of a path. */
export function conversationFolder({ client, conversation, subagent }: HookEvent, root: string): string {
  return join(conversationsFolder(), `${client}-${nameFor(JSON.stringify([conversation, subagent, root]))}`);
}

/** Removes the state of conversations that have been silent for a week. */
export function expireConversations(): void {
  const parent = conversationsFolder();
  for (const name of readdirSync(parent)) {
    const folder = join(parent, name);
    const used = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - used > EXPIRY_MS) rmSync(folder, { recursive: true, force: true });
  }
}
