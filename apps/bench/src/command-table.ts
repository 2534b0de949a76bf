import type { Command } from "./command.js";
import { command as agentSuite } from "./commands/agent-suite.js";
import { command as agents } from "./commands/agents.js";
import { command as conversations } from "./commands/conversations.js";
import { command as feedback } from "./commands/feedback.js";
import { command as firstRead } from "./commands/first-read.js";
import { command as gate } from "./commands/gate.js";
import { command as merge } from "./commands/merge.js";
import { command as mine } from "./commands/mine.js";
import { command as omissions } from "./commands/omissions.js";
import { command as pack } from "./commands/pack.js";
import { command as replay } from "./commands/replay.js";
import { command as retrieval } from "./commands/retrieval.js";
import { command as rules } from "./commands/rules.js";
import { command as semantic } from "./commands/semantic.js";
import { command as speed } from "./commands/speed.js";
import { command as train } from "./commands/train.js";
import { command as experimentClean } from "./experiment/clean.js";
import { command as experimentList } from "./experiment/list.js";
import { command as experimentRecord } from "./experiment/record.js";
import { command as experimentStart } from "./experiment/start.js";
import { command as experimentSummarize } from "./experiment/summarize.js";

type Entry = [summary: string, command: Command];

/** Every command, in the order of the help. */
export const COMMANDS: Record<string, Entry> = {
  retrieval: ["Measure how well the files of real fixes are found", retrieval],
  train: ["Fit the ranker's weights to suites", train],
  pack: ["Measure how many lines of real fixes a pack holds", pack],
  merge: ["Join the shards of a run, or render a saved report", merge],
  gate: ["Fail if a report is worse than a saved one, or a lane than native", gate],
  replay: ["Measure stale code and its cost in recorded agent runs", replay],
  conversations: ["Replay conversations, to see what the hooks would say", conversations],
  rules: ["Measure how well project rules are selected and checked", rules],
  omissions: ["Measure how often a file left out of a commit is missed", omissions],
  feedback: ["Replay a suite in time order, to see whether feedback helps", feedback],
  semantic: ["Rank a suite with and without embeddings", semantic],
  speed: ["Measure times and memory against one ripgrep scan", speed],
  mine: ["Make a suite from a repository's history", mine],
  agents: ["Run coding agents on a suite, with and without Firstread", agents],
  "agent-suite": ["Make tasks for agents from a repository's history", agentSuite],
  "first-read": ["Measure what recorded agents spent to find a fix's file", firstRead],
  experiment: ["Set up two worktrees to try one task by hand", experimentStart],
  "experiment lane record": ["Record what a lane cost, and how it ended", experimentRecord],
  "experiment summarize": ["Compare the two lanes", experimentSummarize],
  "experiment list": ["List the experiments", experimentList],
  "experiment clean": ["Remove an experiment's worktrees", experimentClean],
};
