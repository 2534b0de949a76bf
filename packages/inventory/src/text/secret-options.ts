import { isPlaceholder, REDACTED } from "./secret-values.js";

/** Between an option and its value: on a command line, in an array of arguments, or in a YAML list. */
const GAP = String.raw`(?:=|[ \t]{1,40}(?:\\\n[ \t]{0,40})?|\\?["'],\s{0,40}|["']?\n[ \t]{0,40}- )`;
/** A quoted value (group 2) or a bare one (group 3). */
const VALUE = String.raw`(?:(\\?["'])((?:(?!\1).){1,256})(?=\1)|([^\s"'\`\\;|&<>()-][^\s"'\`\\;|&<>()]{0,255}))`;

/** `owner` is what comes first in the value and is no secret, like the name in `name:password`. */
function option(lead: string, owner = /^/): { pattern: RegExp; owner: RegExp } {
  return { pattern: new RegExp(String.raw`(?<![^\s"'\`])(?:${lead})${VALUE}`, "g"), owner };
}

/** Short options mean a password only to certain programs. */
const PROGRAM_OPTIONS = Object.entries({
  "mysql(?:dump|admin|import|check|show|sh)?|mariadb(?:-dump|-admin)?|7za?": option(
    String.raw`-p(?!(?:thread|ipe|edantic|rint0?|rune|ath|erm)\b|\d+:\d)`,
  ),
  curl: option(`(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user)${GAP}|-u`, /^[^:]*:/),
  "(?:redis|valkey)-cli": option(`-a${GAP}`),
  "mongo(?:sh|dump|restore|export|import)?|cqlsh|(?:docker|podman|registry|az|oc) login": option(
    String.raw`-p${GAP}(?!["']?\d+:\d)`,
  ),
  sshpass: option(`(?<=sshpass["',\\s]{1,8})-p${GAP}?`),
  "sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub": option(`-P${GAP}`),
  "ldap(?:search|add|modify|delete|whoami|passwd)": option(`-w${GAP}`),
  "smbclient|rpcclient": option(`(?:-U|--user)${GAP}`, /^[^%]*%/),
  openssl: option(`-pass(?:in|out|word)?${GAP}`, /^pass:/),
});
const PROGRAM = new RegExp(
  String.raw`\b(?:${PROGRAM_OPTIONS.map(([names]) => `(${names})`).join("|")})(?:\.exe)?(?=[ \t"'])`,
  "g",
);
/** A program's arguments, with continued lines. The bound keeps the work linear. */
const ARGUMENTS =
  /(?:(?<=\s|-\w)(?:"[^"\n]{0,256}"|'[^'\n]{0,256}')|\\\n|[^\n;|&`]){0,300}(?:[^\s;|&`]{1,256})?/y;

/** Options, and lines of redis.conf, whose name says enough. A sentence about one has a small word next. */
const TELLING_NAME = /requirepass|masterauth|storepass|keypass/;
const TELLING_OPTION = option(
  String.raw`(?:--(?:requirepass|masterauth)|-(?:src|dest)?(?:store|key)pass|(?<=(?:^|\n)[ \t]{0,40})(?:requirepass|masterauth)(?= \S+(?:\n|$)))${GAP}` +
    String.raw`(?!(?:option|flag|argument|parameter|setting|is|was|to|and|or|in|on|if|for|with|when)\b)`,
);

function redactOption(text: string, { pattern, owner }: ReturnType<typeof option>): string {
  return text.replace(pattern, (whole, _quote, quoted: string | undefined, bare: string | undefined) => {
    const value = quoted ?? bare ?? "";
    const kept = owner.exec(value)?.[0];
    const secret = kept === undefined ? "" : value.slice(kept.length);
    const isSecret = secret.length >= 3 && !/^\$\w+$/.test(secret) && !isPlaceholder(secret);
    return isSecret ? whole.slice(0, -secret.length) + REDACTED : whole;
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
    ARGUMENTS.lastIndex = found.index;
    const command = ARGUMENTS.exec(current)?.[0] ?? "";
    const redacted = known ? redactOption(command, known) : command;
    if (redacted === command) continue;
    result += current.slice(copied, found.index) + redacted;
    copied = PROGRAM.lastIndex = found.index + command.length;
  }
  return copied === 0 ? current : result + current.slice(copied);
}
