import type { ClientName } from "../setup.js";
import { amp } from "./amp.js";
import { claude, claudeDesktop } from "./anthropic.js";
import { opencode, pi } from "./bridged.js";
import type { Client } from "./client.js";
import { cline } from "./cline.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor.js";
import { antigravity, gemini } from "./google.js";
import { kiro } from "./kiro.js";
import { vscode } from "./vscode.js";
import { windsurf } from "./windsurf.js";
import { zed } from "./zed.js";

/** Every client, by name. */
export const CLIENTS: Record<ClientName, Client> = {
  claude,
  codex,
  cursor,
  opencode,
  gemini,
  antigravity,
  pi,
  "claude-desktop": claudeDesktop,
  copilot,
  vscode,
  windsurf,
  cline,
  kiro,
  amp,
  zed,
};
