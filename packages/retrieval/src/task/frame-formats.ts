import { MAX_LINE_LENGTH } from "./lines.js";

/** A frame as its line gives it. */
export interface WrittenFrame {
  path: string;
  line: string | undefined;
  name: string | undefined;
  /** Whether its runtime prints the innermost frame last, as Python does. */
  isInnermostLast: boolean;
}

interface FrameFormat {
  /** Matches a trimmed line; the groups are `path`, `line` and `name`. */
  pattern: RegExp;
  isInnermostLast?: true;
  /** Derives the path where the line doesn't hold it. */
  locate?: (file: string, name: string) => string;
}

const FORMATS: readonly FrameFormat[] = [
  // Python, and its fault handler, which prints the innermost frame first.
  { pattern: /File "(?<path>[^"]+)", line (?<line>\d+) in (?<name>\S+)/ },
  {
    pattern: /File "(?<path>[^"]+)"(?:, line (?<line>\d+)|(?= in ))(?:,? in (?<name>\S+))?/,
    isInnermostLast: true,
  },
  // IPython 8, older IPython, and pytest.
  { pattern: /^File (?<path>[^"]+?\.pyx?):(?<line>\d+)(?:, in (?<name>[\w.<>]+))?/, isInnermostLast: true },
  {
    pattern: /^(?<path>\S+\.pyx?|[A-Z]:\\.+\.pyx?)c? in (?<name>[\w.]+(?=\()|<module>)/,
    isInnermostLast: true,
  },
  { pattern: /^(?<path>\S+\.py):(?<line>\d+):(?: in (?<name>\S+)| [A-Z]\w+)?$/, isInnermostLast: true },
  // Colab, which links each path, and pdb.
  { pattern: /^\[(?<path>[^\]]+\.py)\]\([^()]*\) in (?<name>[\w.<>]+)/, isInnermostLast: true },
  { pattern: /^(?<path>[^\s(]+\.py)\((?<line>\d+)\)(?<name>[\w<>]+)\(\)/, isInnermostLast: true },
  // JVM.
  {
    pattern:
      /^at (?:[\w.@-]*\/){0,2}(?<name>[\w$.<>-]+)\((?<path>[\w$-]+\.(?:java|kt|scala|groovy|clj))(?::(?<line>\d+))?\)/,
    locate: (file, name) => [...name.split(".").slice(0, -2), file].join("/"),
  },
  // .NET, with and without debug symbols.
  { pattern: /^at (?<name>[^\s(]+)\([^()]*\) in (?<path>.+):line (?<line>\d+)/ },
  {
    pattern: /^at (?<name>[A-Z]\w*(?:\.[\w`<>[\]+]+){2,})\([^():]*\)$/,
    locate: (_, name) =>
      `${name
        .replace(/[`+<[].*/, ".")
        .split(".")
        .slice(0, -1)
        .join("/")}.cs`,
  },
  // V8, Vitest and the location lines of Rust backtraces; then Firefox and Safari.
  {
    pattern:
      /^at (?:async |new )?(?<name>[^\s(]+)(?: \[as [^\]]+\])? \((?<path>(?:[^()]|\([\w. -]*\))+?):(?<line>\d+)(?::\d+)?\)/,
  },
  { pattern: /^at (?:async )?(?<path>(?:[^\s()]|\([\w.-]*\))+?|[A-Z]:\\[^:]+):(?<line>\d+)(?::\d+)?$/ },
  { pattern: /^❯ (?:(?<name>\S+) )?(?<path>[^\s:]+):(?<line>\d+):\d+$/ },
  { pattern: /^(?<name>[\w$.<>/*]*)@(?<path>\S+?\.\w+)(?:\?[^\s:]*)?:(?<line>\d+):\d+$/ },
  // Go, and the first line of a Rust panic.
  { pattern: /^(?<path>\S+\.go):(?<line>\d+)(?: \+0x[\da-f]+.*| \(0x[\da-f]+\))?$/ },
  { pattern: /^thread '[^']*' (?:\(\d+\) )?panicked at (?:'.*', )?(?<path>\S+\.rs):(?<line>\d+)/ },
  // Ruby and PHP.
  {
    pattern:
      /^(?:from |# |\d+: from )?(?<path>\S+?):(?<line>\d+):in [`'](?:(?:block|rescue|ensure) (?:\(\d+ levels\) )?in )?(?<name>[^']+)'/,
  },
  { pattern: /^#\d+ (?<path>\S.*?\.php)\((?<line>\d+)\): (?<name>[^\s(]+)/ },
  // Dart, and Elixir.
  {
    pattern:
      /^#\d+ +(?<name>[^\s(]+).* \((?:package:\w+\/|file:\/\/)(?<path>\S+\.dart):(?<line>\d+)(?::\d+)?\)$/,
  },
  {
    pattern:
      /^(?:\(\w+ [\w.-]+\) )?(?<path>\S+\.(?:exs?|heex)):(?<line>\d+): (?:anonymous fn\/\d+ in )?(?<name>[A-Z][\w.?!]+)\/\d+$/,
  },
  // gdb, then the sanitizers.
  { pattern: /^#\d+ +(?:0x[\da-f]+ in )?(?<name>[^\s(]+).* at (?<path>[^\s:]+):(?<line>\d+)$/ },
  {
    pattern: /^#\d+ +0x[\da-f]+ in (?<name>[^\s(]+)(?:[ (].*)? (?<path>[^\s:]+\.\w+):(?<line>\d+)(?::\d+)?$/,
  },
];

/** Every format has one of these, so most lines of a task are dismissed by this one test. */
const FRAME_HINT = /File "|\.\w+:\d|\.pyx?c? in |\.py[\](]|^at |^#\d|:\d+:(?:in |\d)/;
const TRACE_HEADER =
  /^(?:Traceback(?: \(most recent call \w+\))?:|\w+ +Traceback \(most recent|During handling of the above|The above exception was|goroutine \d+ \[|stack backtrace:|Stack trace:$|Caused by: |Exception in thread |==\d+== ?ERROR|(?:freed|previously allocated) by thread|Thread \d+ \(|_{3,} \S+ _{3,}$|\[?<ipython-input-|(?:Cell|Input) In ?\[)/;
const GO_CALL = /^(?:created by )?(\S+?)(?:\([^()]*\)| in goroutine \d+)?$/;
const RUST_CALL = /^\d+: +(?:0x[\da-f]+ - )?(\S.*?)(?:::h[\da-f]{16})?$/;

/** Whether a trimmed line starts a new stack trace. */
export function isTraceHeader(line: string): boolean {
  return TRACE_HEADER.test(line);
}

/** Reads the frame on a trimmed line. Go and Rust name the function one line before its location. */
export function readFrame(line: string, nextRow = ""): WrittenFrame | undefined {
  const own = matchFormats(line);
  if (own || !/\.(?:go|rs):\d/.test(nextRow)) return own;
  const below = matchFormats(nextRow.trim().slice(0, MAX_LINE_LENGTH));
  const name = below?.path.endsWith(".go") ? GO_CALL.exec(line)?.[1] : RUST_CALL.exec(line)?.[1];
  return below && name && /[.:]|^\d/.test(line) && !name.endsWith(":") ? { ...below, name } : undefined;
}

function matchFormats(written: string): WrittenFrame | undefined {
  const line = written.replace(/^(?:> |E +|\[\w+\]\s+|INTERNALERROR> +)/, "").trimStart();
  if (!FRAME_HINT.test(line)) return undefined;
  for (const { pattern, isInnermostLast = false, locate } of FORMATS) {
    const groups = pattern.exec(line)?.groups;
    if (!groups) continue;
    const { path = "", name } = groups;
    return { path: locate?.(path, name ?? "") ?? path, line: groups.line, name, isInnermostLast };
  }
  return undefined;
}
