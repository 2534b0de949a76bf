const PLAIN_WORD = /^[\w@%+=:,./-]+$/;
const WORD = /'(?:[^']|'\\'')*'|"[^"]*"|[\w@%+=:,./-]+/g;

/** A command as one line for the shell in which a client runs its hooks. */
export function toShellLine(words: readonly string[], platform: NodeJS.Platform): string {
  const quote = (word: string): string => {
    if (platform !== "win32") return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    // Forward slashes mean the same to cmd, PowerShell and Git Bash.
    const path = word.replaceAll("\\", "/");
    return PLAIN_WORD.test(path) ? path : `"${path}"`;
  };
  return words.map(quote).join(" ");
}

/** Whether the words start Firstread in one of the ways that `install` writes. */
export function isLauncher(words: readonly string[]): boolean {
  if (words.length === 2)
    return /[\\/]firstread\.js$/.test(words[1] ?? "") && /node[^\\/]*$/i.test(words[0] ?? "");
  return ["firstread", "cmd /c firstread"].includes(words.join(" "));
}

/** Whose hook command this is: one that `install` writes, the user's own call of our hook, or another tool's. */
export function hookAuthor(command: unknown, client: string): "install" | "user" | undefined {
  if (typeof command !== "string") return undefined;
  if (!new RegExp(`\\bfirstread\\b.*\\bhook +${client}\\b`).test(command)) return undefined;
  const launcher =
    command.match(new RegExp(`^(.*) hook ${client}(?: --quiet| --send-back)?$`, "s"))?.[1] ?? "";
  const words = launcher.match(WORD) ?? [];
  const isOurs =
    words.join(" ") === launcher && isLauncher(words.map((word) => word.replace(/^['"]|['"]$/g, "")));
  return isOurs ? "install" : "user";
}
