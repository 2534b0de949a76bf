import type { TaskType } from "@firstread/contracts";
import { renderPlan } from "@firstread/report";
import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import type { Connection } from "./connection.js";
import { protocolError } from "./reply/failure.js";
import { renderResult } from "./reply/render.js";
import { makePlan } from "./tools/prepare-task.js";
import { WRITE_CHECKS } from "./write-checks.js";

interface Prompt {
  name: string;
  description: string;
  mode: TaskType;
  /** What the `task` argument should say. */
  asks: string;
  /** Makes `task` optional. */
  defaultTask?: string;
  steps: string;
}

const PROMPTS: Prompt[] = [
  {
    name: "bugfix",
    description: "Fix a bug, starting from the files most likely to hold it.",
    mode: "bug_fix",
    asks: "What goes wrong, with any error message or stack trace.",
    steps:
      "Fix this bug. Read the planned files first, reproduce the fault in a test, correct its cause, and run the validation commands.",
  },
  {
    name: "feature",
    description: "Add a feature, starting from the code that it belongs in.",
    mode: "feature",
    asks: "What the feature should do.",
    steps:
      "Add this feature. Read the planned files first and follow their conventions. Add tests, go through the files that may need to change too, and run the validation commands.",
  },
  {
    name: "refactor",
    description: "Restructure code without changing what it does.",
    mode: "refactor",
    asks: "What to restructure, and to what end.",
    steps:
      "Make this refactoring without changing behaviour. Call the tool related on each definition before you change it, and run the validation commands before and after.",
  },
  {
    name: "review_diff",
    description: "Review the uncommitted changes.",
    mode: "review",
    asks: "What the changes are meant to do, or what to look out for.",
    defaultTask: "Review the uncommitted changes.",
    steps:
      "Review the uncommitted changes, and edit nothing. Call current_diff for the changed definitions and related for their callers. Report faults, broken rules and missing tests, the most serious first, each with its file and line.",
  },
  {
    name: "write_tests",
    description: "Write tests in the style of the nearest ones.",
    mode: "test",
    asks: "The file, definition or behaviour to test.",
    steps:
      "Write these tests. Read the planned source and its related tests first, and follow their style. Cover failures and edge cases, and run the validation commands.",
  },
  {
    name: "explain_area",
    description: "Explain how a part of the code works.",
    mode: "explain",
    asks: "The area, or the question about it.",
    steps:
      "Explain this part of the code, and edit nothing. Read the planned files, then describe the entry points, the flow of data and the tests, citing files and lines.",
  },
];

/** Offers the prompts. Each gives the user's task, how to go about it, and its plan. */
export function registerPrompts(server: Server, connection: Connection): void {
  server.setRequestHandler("prompts/list", () => ({
    prompts: [
      ...PROMPTS.map(({ name, description, asks, defaultTask }) => ({
        name,
        description,
        arguments: [{ name: "task", description: asks, required: defaultTask === undefined }],
      })),
      { name: WRITE_CHECKS.name, description: WRITE_CHECKS.description, arguments: [] },
    ],
  }));
  server.setRequestHandler("prompts/get", async ({ params }, extra) => {
    if (params.name === WRITE_CHECKS.name) {
      const question = connection.rootsQuestion(params.arguments?.repo, extra);
      if (question) return question;
      const text = await connection
        .run({ repo: params.arguments?.repo || undefined }, extra, WRITE_CHECKS.text)
        .catch((error: unknown) => {
          throw extra.mcpReq.signal.aborted ? error : protocolError(error);
        });
      return {
        description: WRITE_CHECKS.description,
        messages: [{ role: "user", content: { type: "text", text } }],
      };
    }
    const prompt = PROMPTS.find(({ name }) => name === params.name);
    if (!prompt) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `There is no such prompt. Use one of ${[...PROMPTS, WRITE_CHECKS].map(({ name }) => name).join(", ")}.`,
      );
    }
    const task = params.arguments?.task?.trim() || prompt.defaultTask;
    if (!task)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Missing argument \`task\`. ${prompt.asks}`);
    const question = connection.rootsQuestion(params.arguments?.repo, extra);
    if (question) return question;
    try {
      const options = { mode: prompt.mode, includeCurrentDiff: prompt.mode === "review" };
      const plan = await connection.run(
        { repo: params.arguments?.repo || undefined },
        extra,
        async (request) =>
          renderResult(await makePlan(task, options, request), renderPlan, "markdown", request),
      );
      const text = `${prompt.steps}\n\n# Task\n\n${task}\n\n# Firstread's plan\n\n${plan}`;
      return {
        description: prompt.description,
        messages: [{ role: "user", content: { type: "text", text } }],
      };
    } catch (error) {
      throw extra.mcpReq.signal.aborted ? error : protocolError(error);
    }
  });
}
