import { hookContextTraits } from "@firstread/agents";
import type { HookContext } from "../context.js";
import { extendTrail } from "../conversation/trail.js";

/** Notes for `stats` what the model has been told. */
export function noteRemark(
  { record }: HookContext,
  moment: string,
  text: string,
  files: string[] = [],
): void {
  record({ type: "remark", moment, files, characters: text.length });
}

/** Tells the model a block unless it has been told already. Returns whether it was told now. */
export function remark(
  context: HookContext,
  moment: string,
  text: string,
  files: string[],
  key: string = text,
): boolean {
  const room = context.room();
  context.tellOnce(text, key);
  if (context.room() === room) return false;
  noteRemark(context, moment, text, files);
  if (hookContextTraits(context.event.client).isTransient) return true;
  extendTrail(
    context,
    files.map((path) => ["said", path]),
  );
  return true;
}
