/** The clients that can be set up, by the names that the command takes. */
export const CLIENT_NAMES = [
  "claude",
  "codex",
  "cursor",
  "opencode",
  "gemini",
  "antigravity",
  "pi",
  "claude-desktop",
  "copilot",
  "vscode",
  "windsurf",
  "cline",
  "kiro",
  "amp",
  "zed",
] as const;

/** One of {@link CLIENT_NAMES}. */
export type ClientName = (typeof CLIENT_NAMES)[number];

/** The clients whose hooks are a module that they load. */
export type BridgedClient = "pi" | "opencode" | "amp";

/** Where and how to install. Nothing is taken from the process itself. */
export interface Setup {
  /** The project's folder. Without it, the user's own settings for every project are meant. */
  root?: string;
  home: string;
  /** Read for PATH and for the variables that move a client's folder. */
  env: Record<string, string | undefined>;
  platform: NodeJS.Platform;
  /** Where to keep what `uninstall` needs to know. */
  dataFolder: string;
  /** What starts Firstread: `["firstread"]`, or the absolute paths of Node and `firstread.js`. */
  launcher: string[];
  /** Whether the hooks only record. */
  quiet?: boolean;
  /** The text of such a module: `bridgeSource` of `@firstread/hooks`. */
  bridgeSource(client: BridgedClient, command: readonly string[], notice: string): string;
}

/** The three things that are installed. */
export type PartKind = "server" | "hooks" | "instructions";
