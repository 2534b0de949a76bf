import { familyOf, pathsIn } from "../mentions.js";
import type { Rule } from "../rule.js";

const SIGNS: Record<string, RegExp> = {
  javascript: /\b(?:(?:java|type)script|tsx?|jsx|npm|pnpm|yarn|eslint|prettier|vitest|jest|react)\b/gi,
  python: /\b(?:python|pytest|pip|uv|ruff|mypy|django|docstrings?)\b/gi,
  go: /\b(?:golang|gofmt|go (?:test|vet|build|mod))\b/gi,
  rust: /\b(?:rust|cargo|clippy)\b/gi,
  java: /\b(?:java|gradlew?|maven|mvnw?|junit)\b/gi,
  kotlin: /\b(?:kotlin|ktlint)\b/gi,
  c: /\bC\+\+|\b(?:cmake|clang|gcc)\b/gi,
  csharp: /\bC#|\bdotnet\b/gi,
  ruby: /\b(?:ruby|rspec|rails|rake|bundle exec)\b/gi,
  php: /\b(?:php\w*|composer|laravel)\b/gi,
};

/** The language that a rule file speaks of most, by its names, tools and paths. Its style rules were written for that one. */
export function mainLanguage(rules: readonly Rule[]): string | undefined {
  const text = rules.map((rule) => `${rule.headings.at(-1) ?? ""} ${rule.text}`).join("\n");
  const named = pathsIn(text).map(familyOf);
  const [most] = Object.entries(SIGNS)
    .map(([family, signs]) => ({
      family,
      count: (text.match(signs)?.length ?? 0) + named.filter((each) => each === family).length,
    }))
    .sort((first, second) => second.count - first.count);
  return most?.count ? most.family : undefined;
}
