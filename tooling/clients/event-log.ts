import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type AgentEvent, readEvents } from "../../packages/memory/src/index.js";
import type { Agent } from "./agent.js";

/** Every event that Firstread has logged in an agent's sandbox. */
export function readLog({ home }: Agent): AgentEvent[] {
  const data = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  const repositories = join(home, data, "firstread", "repositories");
  return readdirSync(repositories).flatMap((name) => readEvents(join(repositories, name)).events);
}
