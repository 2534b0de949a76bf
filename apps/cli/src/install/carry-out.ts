import { isAbsolute, relative, sep } from "node:path";
import { applyPlan, type ClientName, type InstallPlan, type Setup } from "@firstread/agents/internal/install";
import { InputError, isInputError } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { printable, type RenderOptions, renderListing } from "@firstread/report";
import { fenceFor } from "@firstread/report/internal";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { currentSetup } from "./setup.js";

/** The set-up that the call's options ask for. */
export function setupOf(call: Call): Setup {
  if (call.has("global") && call.has("repo")) {
    throw new InputError("bad_usage", "--global is for every repository. Leave out either it or --repo.");
  }
  return currentSetup(call.has("global") ? undefined : projectOf(call), call.has("quiet"));
}

function projectOf(call: Call): string {
  try {
    return resolveRoot(call.value("repo"));
  } catch (error) {
    if (!isInputError(error) || error.code !== "root_too_broad") throw error;
    throw new InputError(error.code, `${error.message} For all projects, add --global.`);
  }
}

/** A path inside the project is shown from its top. */
export function shownPath(root: string | undefined, path: string): string {
  const inside = root === undefined ? path : relative(root, path);
  return isAbsolute(inside) || inside.startsWith(`..${sep}`) ? path : inside.replaceAll(sep, "/");
}

/** Lines shown as they are, so that they can be copied. */
function verbatim(text: string, { format }: RenderOptions): string {
  const lines = text.trimEnd().split(/\r?\n/);
  const safe = lines.map((line) => line.split("\t").map(printable).join("\t")).join("\n");
  const fence = fenceFor(safe, 3);
  return format === "markdown" ? `\n${fence}\n${safe}\n${fence}\n` : `\n${safe}\n`;
}

/** Applies the plan unless this is a dry run, and prints it. The status is 1 when a file is left for the user. */
export async function carryOut(
  call: Call,
  verb: "install" | "uninstall",
  { root }: Setup,
  clients: ClientName[],
  plan: InstallPlan,
): Promise<number> {
  const dryRun = call.has("dry-run");
  if (!dryRun) applyPlan(plan);
  const changes = plan.changes.map(({ path, target, action, before, after }) => {
    const name = shownPath(root, path);
    const [from, to] = [action === "create" ? "/dev/null" : name, action === "delete" ? "/dev/null" : name];
    // No context lines: a neighbouring entry may hold a key.
    const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
    return {
      path: name,
      action,
      ...(target !== path && { target: shownPath(root, target) }),
      ...(dryRun && { diff: createTwoFilesPatch(from, to, before, after, undefined, undefined, options) }),
    };
  });
  const manual = plan.manual.map((edit) => ({ ...edit, path: shownPath(root, edit.path) }));
  const { remaining, diagnostics } = plan;
  const scope = root === undefined ? "global" : "project";
  const result = { schemaVersion: 1, scope, root, dryRun, clients, changes, manual, remaining, diagnostics };

  const subject = `${clients.join(", ")} ${root === undefined ? "in your own settings" : "in this project"}`;
  const outcome = (): string => {
    if (clients.length === 0) return verb === "install" ? "Nothing was set up." : "Nothing was removed.";
    if (changes.length === 0 && manual.length > 0) return "Nothing was changed.";
    if (changes.length === 0)
      return `Firstread is ${verb === "install" ? "already" : "not"} set up for ${subject}.`;
    if (dryRun) return `Dry run for ${subject}. Nothing was written.`;
    return `Firstread is ${manual.length > 0 ? "partly " : ""}${verb === "install" ? "set up" : "removed"} for ${subject}.`;
  };
  const files = changes.map(({ path, action, target }) => ({
    line: [
      dryRun ? action : `${action}d`,
      { literal: path },
      ...(target ? ["which is", { literal: target }] : []),
    ],
  }));
  const steps = remaining.map(({ client, text }) => ({ line: [`${client}:`, text] }));
  const sections = [
    { title: "Files", items: files },
    { title: "Left for you", items: steps },
  ];
  await printResult(call, result, (shown, options) => {
    const byHand = shown.manual.map(({ path, problem, snippet }) => {
      const advice = `Fix that and run \`firstread ${verb}\` again, or ${verb === "install" ? "add" : "take out"} this by hand:`;
      const line = [{ literal: path }, `${problem}, so it was left alone. ${advice}`];
      return `\n${renderListing({ summary: [line], sections: [] }, options)}${verbatim(snippet, options)}`;
    });
    const diffs = shown.changes.map(({ diff }) => (diff ? verbatim(diff, options) : ""));
    return [renderListing({ summary: [[outcome()]], sections }, options), ...diffs, ...byHand].join("");
  });
  return manual.length > 0 ? 1 : 0;
}
