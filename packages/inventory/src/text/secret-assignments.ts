import { isSecretValue, kindOfName, type NameKind } from "./secret-names.js";
import { looksRandom, mixesLettersAndDigits, REDACTED, splitLiteral } from "./secret-values.js";

type FileKind = "code" | "config" | "other";

const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|groovy|gradle|[ch](?:pp|xx|\+\+)?|cc|hh|cs|fs|rb|php|vue|svelte|swift|mm?|dart|lua|p[lm]|exs?|erl|hs|clj|zig|r|jl|tf|hcl|toml|json[c5]?|s?css|sql)$/i;
const CONFIG_FILE =
  /(?:\.(?:ya?ml|ini|cfg|cnf|conf|properties|env|(?:ba|z)?sh|service)|(?:^|\/)(?:\.env(?:\.[\w.-]+)?|\.\w+rc|dockerfile(?:\.\w+)?))$/i;

/** The end of a name that announces a secret. Every other pattern runs only where this one matched. */
const KEYWORD =
  /(?:pass(?:w(?:or)?d|phrase)?|pwd|secret|token|key|_pat|auth(?:orization)?|credentials?|identified by)(?:[_-]?(?:base|value|prod|production|live|dev|\d{1,2}))?\b/gi;
/** A closing quote, a type, then an operator (group 1) or a looser link (group 2), up to the value. */
const OPERATOR =
  /(?:\\?["'`]\]?)?[ \t]{0,40}(?:(?::[ \t]?[&\w][\w.<>[\]|?' ]{0,24}|\[\d*\]|string )[ \t]?(?==[^=>]))?(?:(\s{0,40}(?<=\s)value[=:]|[=!]==?|=>|:=|\??=|:(?: [|>]-?\n)?|>)|(,|\(|\|\||\?\?|(?<= )or |(?<=[ \t])))[ \t]{0,40}(?:(?<=[=(] ?)\(?\n[ \t]{0,40}(?=["']))?/y;
const QUOTED = /([bru@L]?("""|'''|\\"|["'`]))((?:(?!\2)(?:[^\n\\]|\\.)){1,1024})\2/y;
/**
 * From the end of a name to the second of a user and a password, as in `auth=("me", "…")`. Without group 1 the
 * name is a plain variable, which may hold any pair.
 */
const PAIR =
  /(?:((?<=(?:basic|digest|proxy|http)_?auth)(?: ?= ?)?|(?<=\.auth) = |(?<=[\s(,.]auth)(?<!\nauth)=)|(?<=\bauth) ?= ?)\(\s{0,40}(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|\[[^\]\n]{0,80}\]|\([^()\n]{0,80}\)|[\w.]){1,80},\s{0,40}(?=(?:"[^"\n]{1,256}"|'[^'\n]{1,256}'),?\s{0,40}\))/iy;
/** The operator that ends a shell command is no part of its last word. A password may hold the same signs. */
const BARE_WORD = /(?:(?!(?:;|&&|\|\|)(?:\s|[\w./-]{1,40} ))[^\s"'`<\\]){1,1024}/y;
const BARE_FIELD = /[^\s"'`<\\;&,)]{1,1024}/y;
const BARE_LINE = /[^\s"'`](?:[^\s"'`]| (?![ #\\-]|\w+=)(?=\S)(?![\w.-]{1,40}:)){0,1024}/y;
const SCHEME = /^(?:Bearer|Basic|Token) (?=\S)/i;

/** A call, a member access or a subscript. */
const EXPRESSION = /^[!&*$@(<[{|>]|^[A-Za-z_][\w-]*(?:[([]|(?:\.|->|::)[A-Za-z_]\w*(?:$|[.([,;]))/;
/** A YAML tag, alias, collection or block. */
const STRUCTURE = /^(?:[!&*][A-Za-z_!-]+(?: |$)|[[{(|>])/;

const LINE_WINDOW = 160;

function kindOfFile(path = ""): FileKind {
  return CODE_FILE.test(path) ? "code" : CONFIG_FILE.test(path) ? "config" : "other";
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The line up to a position, cut short so that minified files cost no more than others. */
function lineBefore(text: string, at: number): string {
  const window = text.slice(Math.max(at - LINE_WINDOW, 0), at);
  return window.slice(window.lastIndexOf("\n") + 1);
}

function isOpen(quote: string, line: string): boolean {
  return line.split(quote).length % 2 === 0;
}

/** A name that announces a secret, and where its value would start. */
interface Site {
  name: string;
  kind: NameKind;
  /** What assigns or compares; undefined when the value merely follows, like the next argument. */
  operator: string | undefined;
  valueAt: number;
  /** The line up to the value. */
  line: string;
}

type Span = [start: number, end: number];

function secretSpan({ name, kind }: Site, value: string, at: number): Span | undefined {
  const scheme = value.match(SCHEME)?.[0].length ?? 0;
  const [before, literal] = splitLiteral(value.slice(scheme));
  const start = at + scheme + before.length;
  return isSecretValue(name, scheme ? "secret" : kind, literal) ? [start, start + literal.length] : undefined;
}

function findQuoted(site: Site, [, opening = "", quote = "", value = ""]: RegExpExecArray): Span | undefined {
  const { name, operator, line } = site;
  // In `"password=" + x + "&"` the quote closes a string; in `a ? "password" : "b"` nothing is assigned.
  if (isOpen(quote, line) && /^\W/.test(value)) return undefined;
  if (operator === ":" && /\? ?["']?[\w.-]+["']? : $/.test(line)) return undefined;
  if (!operator && name !== "IDENTIFIED BY") {
    const isNameOrPath = /^\/|::| .* |^[a-z]+\d?(?:[_./ -][a-z]+\d?)+$/.test(value);
    const isLikely =
      site.kind === "password" || site.kind === "secret"
        ? !isNameOrPath || looksRandom(value)
        : SCHEME.test(value) || name.startsWith("--");
    if (!isLikely || value.length < 6 || !mixesLettersAndDigits(value)) return undefined;
  }
  return secretSpan(site, value, site.valueAt + opening.length);
}

function findBare(text: string, site: Site, fileKind: FileKind): Span | undefined {
  const { name, operator, valueAt, line } = site;
  const read = (pattern: RegExp, at = valueAt): string => matchAt(pattern, text, at)?.[0] ?? "";
  if (operator ? /^[=!]=/.test(operator) : !/(?:\s--[\w-]+|^ENV \w+) $/.test(line)) return undefined;
  const scheme = text.slice(valueAt, valueAt + 8).match(SCHEME)?.[0];
  if (scheme) {
    const value = read(BARE_FIELD, valueAt + scheme.length);
    return looksRandom(value) || mixesLettersAndDigits(value)
      ? secretSpan(site, scheme + value, valueAt)
      : undefined;
  }
  if (operator === ">") {
    const value = read(BARE_WORD);
    const isElement = line.endsWith(`<${name}>`) && text.startsWith("</", valueAt + value.length);
    return isElement ? secretSpan(site, value, valueAt) : undefined;
  }

  // In a line that was cut short, as in minified JSON, quotes cannot be paired.
  const mayBeInString = line.length === LINE_WINDOW && /["']/.test(line);
  const isInString = mayBeInString || isOpen('"', line) || isOpen("'", line) || isOpen("`", line);
  const isComment = /^\s*(?:#|\/\/|\* |-- )|\s#\s/.test(line);
  const isVariable = /^\s*(?:export |ENV |ARG )?[A-Z_\d]+=$/.test(line);
  if (fileKind === "code" && !isComment && !(isInString && line.endsWith("="))) {
    // A multi-line string may hold an env file.
    const value = isVariable ? read(BARE_WORD) : "";
    return looksRandom(value) && !EXPRESSION.test(value) ? secretSpan(site, value, valueAt) : undefined;
  }
  if (line.endsWith(":") && fileKind !== "config") return undefined;

  const isField = isInString || /[;?&][\w.-]+=$|[{[][^}\]]*$/.test(line);
  const isSetting = fileKind === "config" && !isComment && !isField && !/\s--[\w-]+[= ]$/.test(line);
  const value = read(isField ? BARE_FIELD : isSetting && !isVariable ? BARE_LINE : BARE_WORD);
  if (isSetting) return STRUCTURE.test(value) ? undefined : secretSpan(site, value, valueAt);
  // Elsewhere a bare word is usually prose or a variable.
  if (EXPRESSION.test(value) && (!looksRandom(value) || /^[A-Za-z_.]+[([]/.test(value))) return undefined;
  const isUnusual = mixesLettersAndDigits(value) && !/[,)]$|^[a-z]+(?:_[a-z]+)+\d?$/.test(value);
  return isVariable || isUnusual ? secretSpan(site, value, valueAt) : undefined;
}

function nameEndingAt(text: string, keywordAt: number, end: number): string {
  let start = keywordAt;
  while (start > 0 && keywordAt - start < 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end);
}

/** Redacts literal values given to names such as `password`, `client_secret` or `apiKey`. */
export function redactAssignments(text: string, path?: string): string {
  const fileKind = kindOfFile(path);
  let result = "";
  let copied = 0;
  for (const keyword of text.matchAll(KEYWORD)) {
    if (keyword.index < copied) continue;
    const nameEnd = keyword.index + keyword[0].length;
    const pair = matchAt(PAIR, text, nameEnd);
    const link = pair ?? matchAt(OPERATOR, text, nameEnd);
    if (!link) continue;
    const name = nameEndingAt(text, keyword.index, nameEnd);
    const kind = pair ? "password" : kindOfName(name, text.charAt(nameEnd - name.length - 1));
    if (!kind) continue;
    const valueAt = nameEnd + link[0].length;
    const operator = pair?.[1] === undefined ? link[1] : "=";
    const site = { name, kind, operator, valueAt, line: lineBefore(text, valueAt) };
    const quoted = matchAt(QUOTED, text, valueAt);
    const span = quoted ? findQuoted(site, quoted) : findBare(text, site, fileKind);
    if (!span) continue;
    result += text.slice(copied, span[0]) + REDACTED;
    copied = span[1];
  }
  return copied === 0 ? text : result + text.slice(copied);
}
