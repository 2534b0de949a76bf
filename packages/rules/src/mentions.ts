import { languageFamily } from "@firstread/contracts";
import { classifyPath } from "@firstread/inventory";

/** How prose names a language, or a tool that only it has. */
const LANGUAGE_NAMES: Record<string, RegExp> = {
  javascript: /\b(?:javascript|typescript|tsx|jsx|jsdoc|tsdoc)\b|\b[JT]S\b/i,
  python: /\b(?:python(?![3 ]*[\w-]*[/.]\w| -m)|pep[ -]?\d+|mypy|ruff|flake8|docstrings?)\b/i,
  go: /\b(?:[Gg]olang|gofmt|goimports|godoc|goroutines?|go (?:test|vet|fmt|build))\b|\bGo\b(?! (?:to|through|back|ahead|for|over)\b)/,
  rust: /\b(?:rust|rustfmt|clippy|cargo)\b/i,
  java: /\b(?:java|javadoc)\b/i,
  kotlin: /\bkotlin\b/i,
  c: /\bC\+\+|\bC (?:code|files?)\b/,
  csharp: /\bC#|\.NET\b/,
  ruby: /\b(?:ruby|rspec)\b/i,
  php: /\bphp(?:unit|doc)?\b/i,
  lua: /\blua\b/i,
  swift: /\bSwift\b/,
};

const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|lua|swift|[ch]|cc|[ch]pp|vue|svelte|mdx?|rst|txt|json|ya?ml|toml|lock|sum|mod|cfg|ini|xml|html|s?css|sql|sh|proto|snap|env|lockb|qmd)$/;
const BARE_FILE =
  /^(?:Makefile|Dockerfile|Gemfile|LICENSE|CHANGELOG|README|CODEOWNERS|\.(?:env|git|docker|npm|editor|eslint|prettier|vscode|idea|venv|changeset)[\w.*-]*)$/;

/** A file's language or else its family, whichever prose has a name for. */
export function familyOf(path: string): string | undefined {
  const { language } = classifyPath(path);
  return [language, languageFamily(language)].find((name) => Object.hasOwn(LANGUAGE_NAMES, name));
}

/** The language families that a text names. */
export function languagesIn(text: string): string[] {
  return Object.keys(LANGUAGE_NAMES).filter((family) => LANGUAGE_NAMES[family]?.test(text));
}

/** Whether a word reads as a file, folder or glob. In bare prose, `and/or` and `Node.js` must not. */
export function isPathLike(word: string, isQuoted: boolean): boolean {
  if (!/^[\w.*/<>{},@[\]-]+$/.test(word) || word.startsWith("//") || !/\w/.test(word) || word.startsWith("@"))
    return false;
  if (BARE_FILE.test(word)) return true;
  if (FILE_NAME.test(word))
    return (
      !/^(?:(?:process|import\.meta|os)\.env|(?:res|response)\.json)$/.test(word) &&
      (isQuoted || !/^[A-Z][a-z]+\.js$/.test(word))
    );
  return isQuoted ? word.includes("/") : /\/$|\/\*|^\.?\/\w/.test(word);
}

/** A path with each placeholder, as `<name>` or `{name}`, turned into `*`. */
export function withWildcards(path: string): string {
  return path.replace(/<[^>]*>|\{[^,}]*\}/g, "*");
}

/** The files, folders and globs that prose names, as gitignore patterns. */
export function pathsIn(prose: string): string[] {
  const paths: string[] = [];
  for (const [word, quoted] of prose.matchAll(/`([^`]+)`|[^\s`]+/g)) {
    const bare = quoted ?? word.replace(/^[("']+|(?<![)"'.,;:])[)"'.,;:]+$/g, "");
    if (isPathLike(bare, quoted !== undefined)) paths.push(withWildcards(bare).replace(/^\.\//, "/"));
  }
  return paths;
}
