import { printable, type RenderOptions, renderListing } from "@firstread/report";
import { fenceFor } from "@firstread/report/internal";
import type { InstallResult } from "@firstread/setup";
import type { Call } from "../command.js";
import { printResult } from "../output.js";

/** Lines shown as they are, so that they can be copied. */
function verbatim(text: string, { format }: RenderOptions): string {
  const lines = text.trimEnd().split(/\r?\n/);
  const safe = lines.map((line) => line.split("\t").map(printable).join("\t")).join("\n");
  const fence = fenceFor(safe, 3);
  return format === "markdown" ? `\n${fence}\n${safe}\n${fence}\n` : `\n${safe}\n`;
}

/** Prints what `install` or `uninstall` did. */
export async function printInstall(
  call: Call,
  verb: "install" | "uninstall",
  result: InstallResult,
): Promise<void> {
  const { root, dryRun, clients, changes, manual, remaining } = result;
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
}
