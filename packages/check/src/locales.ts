// Some projects translate each text as they add it. In most, translators catch up later, and a gap is no fault.
import { type Finding, isCatalog, listAt } from "@firstread/contracts";
import { extractFacts } from "@firstread/syntax";
import type { Change, Edit, Finder } from "./change.js";
import type { Codebase } from "./code/codebase.js";
import { escaped, listed } from "./code/names.js";
import type { Source } from "./code/source.js";

/** Fewer keys could be alike by chance. */
const LEAST_KEYS = 5;
/** Of the latest commits that changed a catalog with code, those that must have changed the others too. */
const HABIT = { commits: 20, leastCommits: 3, leastShare: 0.75 };
/** The share of locales that may lack older keys, as one that was just begun has. */
const MOST_BEHIND = 0.2;

const LOCALE = "[a-z]{2,3}(?:[-_][A-Za-z\\d]{2,4}){0,2}";
const LOCALE_IN_PATH =
  /(?<=^|[/._-])[a-z]{2}(?:[-_](?:r?[A-Z]{2}|[A-Z][a-z]{3}|us|gb|br|cn|tw)){0,2}(?=[/.])/g;
/** Where the first language has no name: before Android's qualifier, and before Java's. */
const UNNAMED = new RegExp(
  `^(.*\\bvalues)(?:-${LOCALE})?(/strings\\.xml)$|^(.*\\bmessages)(?:_${LOCALE})?(\\.properties)$`,
);
/** A tool fills these from the source, whenever it is next run. */
const EXTRACTED = /\.(?:pot?|xlf)$/;
const SERVICE =
  /(?:^|\/)(?:\.?(?:crowdin|weblate|transifex|lokalise|phrase|phraseapp|localazy|tolgeerc)(?:\.\w+)?|\.tx\/config|i18n\.lock)$/;
/** Languages differ in how many of these they have. */
const PLURAL = /[._](?:zero|one|two|few|many|other|plural|\d)$/;

/** The same catalog in the other languages. A regional variant of its own language may hold only what differs. */
function otherLocales({ index }: Codebase, path: string): string[] {
  const matching = (start: string, middle: string, end: string): string[] => {
    const pattern = new RegExp(`^${escaped(start)}${middle}${escaped(end)}$`);
    return index.files.flatMap((file) => (file.path !== path && pattern.test(file.path) ? file.path : []));
  };
  const [start, end] = UNNAMED.exec(path)?.slice(1).filter(Boolean) ?? [];
  if (start && end) return matching(start, `(?:[-_](?!en|v\\d)${LOCALE})?`, end);
  const families = [...path.matchAll(LOCALE_IN_PATH)].map(({ 0: locale, index: at }) => {
    const [before, after] = [path.slice(0, at), path.slice(at + locale.length)];
    return isCatalog(`${before}en${after}`)
      ? matching(before, `(?!${locale.slice(0, 2)})${LOCALE}`, after)
      : [];
  });
  return families.sort((first, second) => second.length - first.length)[0] ?? [];
}

/** The keys to be translated, each with its line. */
async function keysOf(source: Source): Promise<Map<string, number>> {
  const { keys = [] } = (await extractFacts(source.text, "translations")) ?? {};
  const lines = source.text.split("\n");
  return new Map(
    keys
      .filter(({ declares, line }) => declares && !lines[line - 1]?.includes('translatable="false"'))
      .map(({ name, line }) => [name.replace(PLURAL, ""), line]),
  );
}

const isCode = (file: { path: string; role: string } | undefined, family: string[]): boolean =>
  file?.role === "source" && !family.includes(file.path);

/**
 * For each of the latest commits that changed a catalog with code, whether it changed most of the others too.
 * History leaves out bulk commits, so with some thirty locales it can only speak against the habit.
 */
function habitOf({ index }: Codebase, path: string, others: string[]): boolean[] {
  const { files } = index.history;
  const own = index.fileId(path) ?? -1;
  const ids = new Set(others.map((other) => index.fileId(other)));
  const habit: boolean[] = [];
  for (let commit = 0; commit < files.offsets.length - 1 && habit.length < HABIT.commits; commit++) {
    const changed = listAt(files, commit);
    if (changed.includes(own) && changed.some((id) => isCode(index.files[id], [path, ...others])))
      habit.push(changed.filter((id) => ids.has(id)).length * 2 >= ids.size);
  }
  return habit;
}

async function missingFor(change: Change, edit: Edit, others: string[]): Promise<Finding[]> {
  const { code, edits, hasTime } = change;
  const habit = habitOf(code, edit.path, others);
  const isShown = habit.length >= HABIT.leastCommits;
  if (habit.filter(Boolean).length < habit.length * HABIT.leastShare) return [];
  // A habit that has just lapsed may have been given up.
  if (habit.slice(0, HABIT.leastCommits).includes(false)) return [];
  // A service sends back every key, translated or not.
  if (!isShown && code.index.files.some(({ path }) => SERVICE.test(path))) return [];
  const [old, now] = [await keysOf(edit.before), await keysOf(edit.after)];
  const kept = [...old.keys()].filter((key) => now.has(key));
  let added = [...now.keys()].filter((key) => !old.has(key));
  if (added.length === 0 || kept.length < LEAST_KEYS) return [];
  const inStep = new Map<string, Map<string, number>>();
  let behind = 0;
  for (const path of others) {
    const source = code.source(path);
    if (!hasTime() || added.length === 0 || behind > others.length * MOST_BEHIND) return [];
    if (!source) continue;
    const keys = await keysOf(source);
    const before = edits.find((each) => each.path === path)?.before;
    const had = before ? await keysOf(before) : keys;
    // To add what another locale had already is to catch up.
    added = added.filter((key) => !had.has(key));
    if (kept.every((key) => keys.has(key))) inStep.set(path, keys);
    else behind++;
  }
  const lacking = [...inStep].filter(([, keys]) => added.some((key) => !keys.has(key)));
  const [[expectedIn, itsKeys] = []] = lacking;
  const names = added.filter((key) => !itsKeys?.has(key));
  const [subject] = names;
  if (!expectedIn || !subject || behind > others.length * MOST_BEHIND) return [];
  const where = lacking.length > 1 ? `${lacking.length} other locales lack` : `${expectedIn} lacks`;
  const message = `${where} ${listed(names)}, and this project keeps its locales in step. Add the translations.`;
  const line = now.get(subject) ?? 1;
  return [{ kind: "companion", certainty: "likely", path: edit.path, line, message, subject, expectedIn }];
}

/** Finds a new translation key that most other locales lack, where they have had every key so far. */
export const missingTranslations: Finder = async (change) => {
  const { code, edits, touches } = change;
  const findings: Finding[] = [];
  const seen = new Set<string>();
  for (const edit of edits) {
    const { path, diff, after } = edit;
    const isPassedOver = diff.status !== "modified" || after.role === "test" || EXTRACTED.test(path);
    if (isPassedOver || seen.has(path) || !change.hasTime()) continue;
    const others = otherLocales(code, path);
    for (const other of others) seen.add(other);
    // A change to catalogs alone, or to most of them, is the work of translating.
    const hasCode = edits.some((each) => isCode(each.after, [path, ...others]));
    if (others.length > 0 && hasCode && others.filter(touches).length * 2 <= others.length)
      findings.push(...(await missingFor(change, edit, others)));
  }
  return findings;
};
