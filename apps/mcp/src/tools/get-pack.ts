import { InputError, type PackOptions, type PlanOptions } from "@firstread/contracts";
import * as z from "zod";
import { packParts } from "../reply/pack-parts.js";
import type { Request } from "../session.js";
import { planOptions, taskInput } from "./prepare-task.js";
import { defineTool } from "./tool.js";

/** Which part of which pack. */
interface PackRequest {
  task: string;
  options: PlanOptions;
  /** The engine refuses a bad one, and reads digits as a number. */
  budget?: string | number;
  format?: PackOptions["format"];
  part?: number;
  /** Tells the reader how to get another part. */
  howToGet(part: number): string;
}

/** One reply's worth of a pack. The first part is always made anew. */
export async function readPack(wanted: PackRequest, request: Request): Promise<string> {
  const { task, options, format, part = 1, howToGet } = wanted;
  const { repo, call, session, maxBytes } = request;
  const budget = wanted.budget as PackOptions["budget"];
  const key = JSON.stringify([repo.root, task, options, String(budget), format, howToGet(1)]);
  let parts = part > 1 ? session.packParts.get(key) : undefined;
  if (!parts) {
    const pack = await repo.pack(task, { ...options, budget, format, ...call });
    session.tasks.set(pack.plan.taskId, { root: repo.root, task, options });
    parts = packParts(pack, maxBytes, howToGet);
    session.packParts.set(key, parts);
  }
  const text = parts[part - 1];
  if (text !== undefined) return text;
  throw new InputError("bad_part", `This pack has no part ${part}. Its last is ${parts.length}.`);
}

/** `get_pack` */
export const getPack = defineTool({
  name: "get_pack",
  title: "Get a task's source",
  description:
    "prepare_task with the source. `budget` is brief, standard, deep or a number of tokens. A long pack comes in parts.",
  input: taskInput.extend({
    budget: z.union([z.string(), z.number()], "expected a name or a number of tokens").optional(),
    part: z.int().min(1).optional(),
  }),
  run(args, request) {
    const howToGet = (part: number) => `call get_pack again with the same arguments and part: ${part}`;
    const { task, budget, format, part } = args;
    return readPack({ task, options: planOptions(args), budget, format, part, howToGet }, request);
  },
});
