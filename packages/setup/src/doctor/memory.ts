import { openWorkspace } from "@firstread/hooks";
import { readCards, readEvents, readFeedback } from "@firstread/memory";
import { counted } from "@firstread/report";
import type { Check } from "./check.js";
import { isWritableFolder } from "./installation.js";

/** Whether the repository's data can be read and added to. Hooks fail open, so they would never say otherwise. */
export const memoryCheck: Check = {
  name: "memory",
  async run(root) {
    if (root === undefined) return undefined;
    const { dataFolder } = openWorkspace(root);
    if (!isWritableFolder(dataFolder)) {
      const message = `${dataFolder} cannot be written, so nothing is recorded. Set FIRSTREAD_HOME to a folder that can.`;
      return { status: "warning", message };
    }
    const { cards, diagnostics } = readCards(dataFolder);
    const counts = [
      counted(cards.length, "card"),
      `feedback on ${counted(readFeedback(dataFolder).feedback.length, "task")}`,
      counted(readEvents(dataFolder).events.length, "event"),
    ];
    return [
      { status: "ok", message: `${counts.join(", ")}, in ${dataFolder}` },
      ...diagnostics.map(({ message }) => ({ status: "warning" as const, message })),
    ];
  },
};
