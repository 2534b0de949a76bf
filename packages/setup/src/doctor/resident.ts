import { counted } from "@firstread/report";
import { findResident } from "@firstread/resident";
import type { Check } from "./check.js";

/** Whether a resident answers or each call works by itself, and why. Either gives the same answers. */
export const residentCheck: Check = {
  name: "resident",
  async run(root) {
    if (root === undefined) return undefined;
    const state = await findResident(root);
    if (!state.isRunning) {
      const advice = "A client's MCP server, or `firstread serve`, answers faster.";
      return { status: "ok", message: `Each call works in its own process: ${state.reason}. ${advice}` };
    }
    const { pid, answered, watchedFolders, sweepReason } = state;
    const sweep = sweepReason ? `, and checks the other files on each question: ${sweepReason}` : "";
    return {
      status: "ok",
      message: `Process ${pid} has answered ${counted(answered, "question")} for hooks and commands. It watches ${counted(watchedFolders, "folder")}${sweep}.`,
    };
  },
};
