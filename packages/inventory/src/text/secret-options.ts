import { isPlaceholder, REDACTED, splitLiteral } from "./secret-values.js";

/** Between an option and its value: on a command line, in an array of arguments, or in a YAML list. */
const GAP = String.raw`(?:=|(?: [\\^\`])?\n[ \t]{0,40}|[ \t]{1,40}(?:\\\n[ \t]{0,40})?|\\?["'],\s{0,40}|["']?\n[ \t]{0,40}- )`;
/** A quoted value (group 2) or a bare one (group 3). */
const VALUE = String.raw`(?:(\\?["'])((?:(?!\1).){1,256})(?=\1)|([^\s"'\`\\;|&<>()-][^\s"'\`\\;|&<>()]{0,255}))`;

/** `owner` is what comes first in the value and is no secret, like the name in `name:password`. */
function option(lead: string, owner = /^/): { pattern: RegExp; owner: RegExp } {
  return { pattern: new RegExp(String.raw`(?<![^\s"'\`])(?:${lead})${VALUE}`, "g"), owner };
}

/** Short options mean a password only to certain programs. */
const PROGRAM_OPTIONS = Object.entries({
  "mysql(?:dump|admin|import|check|show|sh)?|mariadb(?:-dump|-admin)?|7za?": option(
    String.raw`-p(?!(?:thread|ipe|edantic|rint0?|rune|ath|erm|ort)\b|\d+:\d)`,
  ),
  curl: option(`(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user)${GAP}|-u`, /^[^:]*:/),
  "(?:redis|valkey)-cli": option(`-a${GAP}`),
  "mongo(?:sh|dump|restore|export|import)?|cqlsh|(?:docker|podman|registry|az|oc)[\"',\\s-]{1,40}login":
    option(String.raw`-p${GAP}(?!["']?\d+:\d)`),
  sshpass: option(`(?<=sshpass["',\\s-]{1,40})-p${GAP}?`),
  "sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub": option(`-P${GAP}`),
  "ldap(?:search|add|modify|delete|whoami|passwd)": option(`-w${GAP}`),
  "smbclient|rpcclient": option(`(?:-U|--user)${GAP}`, /^[^%]*%/),
  openssl: option(`-pass(?:in|out|word)?${GAP}`, /^pass:/),
});
const PROGRAM = new RegExp(
  String.raw`\b(?:${PROGRAM_OPTIONS.map(([names]) => `(${names})`).join("|")})(?:\.exe)?(?=[\s"'])`,
  "g",
);

/** A program's arguments, over the line ends that `goesOn` matches. The bound keeps the work linear. */
function argumentsPattern(start: RegExp, goesOn: RegExp): RegExp {
  const part = /(?<=\s|-\w)(?:"[^"\n]{0,256}"|'[^'\n]{0,256}')|[^\n;|&`]/;
  const parts = String.raw`(?:(?:${goesOn.source})[ \t]{0,40}|${part.source}){0,300}`;
  return new RegExp(String.raw`${start.source}${parts}(?:[^\s;|&\`]{1,256})?`, "y");
}

/** Where a word is the program, and not an argument, a word of prose or the value of the YAML item before it. */
const COMMAND_POSITION = new RegExp(
  String.raw`(?<=(?:^|[\n;|&($]|\b(?:run|command|cmd|shell|script|test|entrypoint):|\b(?:RUN|sudo|exec|docker run) .{0,80})` +
    String.raw`[ \t]{0,40}(?:- )?(?:\w{1,40}=\S{0,80} ){0,4}\[? ?["']?(?:[\w.:/\\-]{0,80}[/\\])?)` +
    String.raw`(?<!- ["']?(?!-c\b)--?\w[\w-]{0,40}["']?\n[ \t]{0,40}- ["']?)`,
);

/** The first that fits says where a command ends. A line that could be another command is never taken in. */
const ARGUMENTS = [
  // A code span in prose wraps anywhere.
  argumentsPattern(/(?<=(?<![^\s(*])`[^`\n]{0,80})(?=[^`\n]{0,200}(?:\n[^`\n]{1,200}){1,3}`(?![`\w]))/, /\n/),
  // An array goes on after a comma, up to a key or a bracket that was open before the program.
  argumentsPattern(
    /(?=[\w.-]+["'],)/,
    /(?:\n(?<=(?:[^\]}],|\[)(?: +(?:#|\/\/).{0,80})?\n)|[[{](?:[^[\]{}\n]|\[[^[\]\n]{0,40}\]){0,80}[\]}],(?: +(?:#|\/\/).{0,80})?\n)(?![ \t]*(?:[()\]{}]|(?:"[\w:-]+"|[\w-]+) ?[:=]))/,
  ),
  // A command is continued by a mark, an option, a lone word, or a YAML item of one argument.
  argumentsPattern(
    COMMAND_POSITION,
    /(?:[\\^]| `)\n|\n(?=[ \t]{0,40}(?:(?:- )?--?\w|args: \[|(?:- )?(?:\S{1,256}|"[^"\n]{0,256}"|'[^'\n]{0,256}')(?:\n|$)))/,
  ),
  // Anywhere else, only a mark continues the line.
  argumentsPattern(/(?:)/, /(?:[\\^]| `)\n/),
];

/** Options, and lines of redis.conf, whose name says enough. A sentence about one has a small word next. */
const TELLING_NAME = /requirepass|masterauth|storepass|keypass/;
const TELLING_OPTION = option(
  String.raw`(?:--(?:requirepass|masterauth)|-(?:src|dest)?(?:store|key)pass|(?<=(?:^|\n)[ \t]{0,40})(?:requirepass|masterauth)(?= \S+(?:\n|$)))${GAP}` +
    String.raw`(?!(?:option|flag|argument|parameter|setting|is|was|to|and|or|in|on|if|for|with|when)\b|(?<=\n[ \t]{0,40})\w+ [a-z])`,
);

function redactOption(text: string, { pattern, owner }: ReturnType<typeof option>): string {
  return text.replace(pattern, (whole, _quote, quoted: string | undefined, bare: string | undefined) => {
    const value = quoted ?? bare ?? "";
    const kept = owner.exec(value)?.[0];
    const [, secret, after] = splitLiteral(kept === undefined ? "" : value.slice(kept.length));
    const isSecret = secret.length >= 3 && !/^\$\w+$/.test(secret) && !isPlaceholder(secret);
    return isSecret ? whole.slice(0, -secret.length - after.length) + REDACTED + after : whole;
  });
}

/** Redacts the passwords that well-known programs take as options, as in `curl -u name:password`. */
export function redactCommandOptions(text: string): string {
  const current = TELLING_NAME.test(text) ? redactOption(text, TELLING_OPTION) : text;
  let result = "";
  let copied = 0;
  PROGRAM.lastIndex = 0;
  for (let found = PROGRAM.exec(current); found; found = PROGRAM.exec(current)) {
    const [, known] = PROGRAM_OPTIONS[found.slice(1).findIndex(Boolean)] ?? [];
    let command = "";
    for (const pattern of ARGUMENTS) {
      pattern.lastIndex = found.index;
      command ||= pattern.exec(current)?.[0] ?? "";
    }
    const redacted = known ? redactOption(command, known) : command;
    if (redacted === command) continue;
    result += current.slice(copied, found.index) + redacted;
    copied = PROGRAM.lastIndex = found.index + command.length;
  }
  return copied === 0 ? current : result + current.slice(copied);
}
