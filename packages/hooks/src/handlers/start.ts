import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Handler, TOLD_FOLDER } from "../context.js";
import { expireConversations } from "../conversation-folder.js";

/** Warms the index while the user types, and tidies conversations' state. */
export const prepareSession: Handler = async ({ event, stateFolder, warmIndex }) => {
  const folder = stateFolder();
  // What the model was told has left its context, so it may be told again.
  if (event.kind === "start" && (event.source === "clear" || event.source === "compact")) {
    rmSync(join(folder, TOLD_FOLDER), { recursive: true, force: true });
  }
  expireConversations();
  await warmIndex();
};
