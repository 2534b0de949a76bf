const FAMILIES = new Map([
  ["typescript", "javascript"],
  ["tsx", "javascript"],
  ["vue", "javascript"],
  ["svelte", "javascript"],
  ["astro", "javascript"],
  ["cpp", "c"],
  ["objective-c", "c"],
  ["scala", "java"],
  ["kotlin", "java"],
]);

/** One name for languages that share a tool chain, and so call and test each other. */
export function languageFamily(language = ""): string {
  return FAMILIES.get(language) ?? language;
}

const CATALOG_FOLDER =
  /(?:^|\/)_?(?:locales?|langs?|languages|i18n|l10n|intl|translations?|messages|gettext)\//i;
const CATALOG_FORMAT = /\.(?:json5?|ya?ml|toml|po|arb|ftl|properties|php|[jt]s)$/;
const ENGLISH = /(?:^|[/._-])en(?:[-_]us)?(?:\/|(?:\.i18n)?\.\w+$)/i;
/** Names that stand for the language in which a program is written first. */
const SOURCE_CATALOG =
  /(?:^|\/)(?:values\/strings\.xml|(?:en|Base)\.lproj\/[^/]+\.strings|messages\.properties|strings\.i18n\.\w+|[^/]+\.pot|[^/]*_en\.arb)$/;
const SETTINGS =
  /(?:^|\/)(?:application(?:-\w+)?\.(?:properties|ya?ml)|[\w.]*\.env\.(?:example|sample|template|dist))$/;

/**
 * Whether a file holds translations, in any language.
 * @internal
 */
export function isCatalog(path: string): boolean {
  return (
    /\.(?:pot?|arb|strings|ftl|xlf)$|(?:^|\/)(?:values[\w-]*\/strings\.xml|messages\w*\.properties)$/.test(
      path,
    ) ||
    (CATALOG_FOLDER.test(path) && (/\.(?:php|[jt]s)$/.test(path) ? ENGLISH : CATALOG_FORMAT).test(path))
  );
}

/**
 * What to pass to `extractFacts` for a file: its language, or `translations` or `settings` where its path shows
 * that it declares keys. Of a text's translations only the English one is read, since all have the same keys.
 */
export function syntaxOf({ path, language }: { path: string; language: string }): string {
  if (SETTINGS.test(path)) return "settings";
  const isEnglish = CATALOG_FORMAT.test(path) && CATALOG_FOLDER.test(path) && ENGLISH.test(path);
  // A module for a locale often holds its grammar too.
  const isProgram = /^(?:javascript|typescript)$/.test(language);
  return (isEnglish && !isProgram) || SOURCE_CATALOG.test(path) ? "translations" : language;
}
