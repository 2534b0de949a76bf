const FAMILIES = new Map([
  ["typescript", "javascript"],
  ["tsx", "javascript"],
  ["vue", "javascript"],
  ["svelte", "javascript"],
  ["cpp", "c"],
  ["kotlin", "java"],
]);

/** One name for languages that share a tool chain, and so call and test each other. */
export function languageFamily(language = ""): string {
  return FAMILIES.get(language) ?? language;
}
