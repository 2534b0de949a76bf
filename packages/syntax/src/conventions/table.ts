import type { TextFacts } from "../text-facts.js";
import type { Convention } from "./convention.js";
import { DJANGO } from "./django.js";
import { GENERAL } from "./general.js";
import { LARAVEL } from "./laravel.js";
import { MOBILE } from "./mobile.js";
import { PHOENIX } from "./phoenix.js";
import { PYTEST } from "./pytest.js";
import { RAILS } from "./rails.js";
import { SPRING } from "./spring.js";
import { STRINGS } from "./strings.js";

/** A framework is one file and one entry here. Plain strings come last, to leave what a framework has explained. */
const CONVENTIONS = [GENERAL, RAILS, DJANGO, PYTEST, LARAVEL, PHOENIX, SPRING, MOBILE, STRINGS].flat();

const GROUPS: Record<string, string> = {
  script: "javascript typescript tsx vue svelte astro",
  markup: "html template vue svelte astro",
};
/** These declare, and hold no code. */
const DECLARATIVE = /^(?:css|sql|prisma|graphql|protobuf|translations|settings)$/;
const COMMENT_START = /[ \t]*(?:\/\/|\/\*|\* |# |-- |<!--|<%#|\{# |\{\{--|>>> )/y;

const byLanguage = new Map<string, Convention[]>();

function conventionsOf(language: string): Convention[] {
  const applies = (name: string): boolean =>
    name === "*" || (GROUPS[name] ?? name).split(" ").includes(language);
  const own =
    byLanguage.get(language) ??
    CONVENTIONS.filter(({ languages }) => !DECLARATIVE.test(language) && languages.split(" ").some(applies));
  byLanguage.set(language, own);
  return own;
}

/** Records the keys that a file declares and uses, and the code that it names in strings. */
export function readConventions(out: TextFacts, language: string): void {
  for (const { pattern, read, signs } of conventionsOf(language)) {
    if (signs && !signs.some((sign) => out.text.includes(sign))) continue;
    for (const match of out.text.matchAll(pattern)) {
      COMMENT_START.lastIndex = out.lineStartOf(match.index);
      if (!COMMENT_START.test(out.text)) read(out, match, match.index);
    }
  }
}
