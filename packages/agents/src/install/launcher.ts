// Command lines for the shells in which clients run their hooks, and how to know such a line again.
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;
const PLAIN_IN_POWERSHELL = /^[\w:./-]+$/;
const WORD = /'(?:[^']|'\\''|'')*'|"[^"]*"|[\w@%+=:,./-]+/g;

/** Forward slashes mean the same to cmd, PowerShell and Git Bash. */
const slashed = (word: string): string => word.replaceAll("\\", "/");

/** A command as one line for `sh`, or on Windows for cmd and Git Bash. */
export function toShellLine(words: readonly string[], platform: NodeJS.Platform): string {
  const quote = (word: string): string => {
    if (platform !== "win32") return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    return PLAIN_WORD.test(slashed(word)) ? slashed(word) : `"${slashed(word)}"`;
  };
  return words.map(quote).join(" ");
}

/** A command as one line for PowerShell, which takes a quoted program for a string unless `&` comes first. */
export function toPowerShellLine(words: readonly string[]): string {
  // Curly quotes end a string too.
  const quoted = words
    .map(slashed)
    .map((word) => (PLAIN_IN_POWERSHELL.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`));
  return (quoted[0]?.startsWith("'") ? ["&", ...quoted] : quoted).join(" ");
}

/** One hook's command, for each way in which a client may run it. */
export interface HookLines {
  posix: string;
  powerShell: string;
  /** For a client with one field, which goes to `sh` or on Windows to PowerShell. */
  either: string;
  /** For a client that may add its own pipe or redirect to the line, and on Windows uses PowerShell. */
  single: string;
  /** The same, where the shell on Windows is not known. */
  plain: string;
}

/**
 * The lines for a command. Those that name plain `firstread` can be committed, so where it is missing they
 * print `otherwise`, which has no `'` or `\`, and succeed.
 */
export function hookLines(words: readonly string[], platform: NodeJS.Platform, otherwise = ""): HookLines {
  const line = toShellLine(words, platform);
  const isWindows = platform === "win32";
  if (words[0] !== "firstread") {
    const powerShell = toPowerShellLine(words);
    const either = isWindows ? powerShell : line;
    return { posix: line, powerShell, either, single: either, plain: line };
  }
  const echo = otherwise && `echo '${otherwise}'; `;
  // A client reports a hook that leaves a long payload unread.
  const posix = `command -v firstread >/dev/null && exec ${line}; cat >/dev/null 2>&1; ${echo}exit 0`;
  const powerShell = `try { ${line} } catch { ${echo}}; exit 0`;
  const plain = isWindows ? line : toShellLine(["sh", "-c", posix], platform);
  // To PowerShell, all from <# to #> is a comment. To sh, each # after a space or a backquote begins one.
  const either = `echo \`# <#\` >/dev/null; ${posix} #> | Out-Null; ${powerShell}`;
  return { posix, powerShell, either, single: plain, plain };
}

/** Whether the words start Firstread in one of the ways that `install` writes. */
export function isLauncher(words: readonly string[]): boolean {
  if (words.length === 2)
    return /[\\/]firstread\.js$/.test(words[1] ?? "") && /node[^\\/]*$/i.test(words[0] ?? "");
  return ["firstread", "cmd /c firstread"].includes(words.join(" "));
}

function isGuarded(command: string, client: string): boolean {
  const bare = command.replace(/echo (?:'\\''[^']*'\\''|'[^']*'); /g, "");
  return ["--quiet", "--send-back"].some((flag) =>
    Object.values(hookLines(["firstread", "hook", client, flag], "linux")).includes(bare),
  );
}

/** Whose hook command this is: one that `install` writes, the user's own call of our hook, or another tool's. */
export function hookAuthor(command: unknown, client: string): "install" | "user" | undefined {
  if (typeof command !== "string") return undefined;
  if (!new RegExp(`\\bfirstread\\b.*\\bhook +${client}\\b`).test(command)) return undefined;
  if (isGuarded(command, client)) return "install";
  const launcher =
    command.match(new RegExp(`^(?:& )?(.*) hook ${client}(?: --quiet| --send-back)?$`, "s"))?.[1] ?? "";
  const words = launcher.match(WORD) ?? [];
  const isOurs =
    words.join(" ") === launcher && isLauncher(words.map((word) => word.replace(/^['"]|['"]$/g, "")));
  return isOurs ? "install" : "user";
}
