import type { Finding } from "@firstread/contracts";
import type { Change, Edit, Finder } from "./change.js";
import { type Column, MAPPINGS, type Mapping } from "./code/columns.js";
import { loosely, piecesOf } from "./code/names.js";
import { isMigration } from "./code/source.js";
import { missing } from "./companions.js";

const MAX_COLUMNS = 30;
const MAX_HISTORY_FILES = 300;
/** Beside folders of migrations: all of them in one file, a dump of the schema, or any SQL. */
const SCHEMA = /(?:^|\/)(?:migrations?\.\w+|schema\.rb)$|\.sql$/;
const MIGRATIONS_FOLDER = /^(?:.*?\/)?(?:migrations?|migrate|versions)\//;
/** Where a migration turns to another table. */
const STATEMENT = /(?=\b(?:create|alter|change)[ _]?table\b|\bSchema::|\bmigrations\.[A-Z])/i;
/** Columns that a helper or the database makes, without a migration spelling them. */
const IMPLIED = /^(?:id|rowid|oid|ctid|(?:created|inserted|updated|deleted)_?at|remember_token)$/i;

/** What one file of the schema's history says about a table. */
interface Told {
  path: string;
  text: string;
}

/** A migration may name the association whose key a column holds. */
const isNamedIn = (text: string, { name }: Column): boolean =>
  IMPLIED.test(name) || text.search(loosely(name.replace(/(?<=.)_(?:id|type)$/, ""))) >= 0;

/** Stricter, for old migrations, which have words such as `name=` and `type:` in any case. */
const isSpelledIn = (text: string, { name }: Column): boolean =>
  new RegExp(`(?<![\\w.])${name.replace(/_id$/, "(?:_id)?")}(?![\\w=:])`).test(text);

/** Helpers of Rails make several columns from one symbol, as `price_cents` from `:price`. */
const isStemmedIn = (text: string, { name }: Column): boolean =>
  new RegExp(` :${name.split("_", 1)[0]}\\b`).test(text);

/** Undefined if there is too much to read. */
function historyOf({ code }: Change, table: string, accepts: (path: string) => boolean): Told[] | undefined {
  const snake = piecesOf(table).join("_");
  const spellings = [snake, `${snake}s`, `${snake}es`, snake.replace(/y$/, "ies")];
  const paths = [...new Set([table, ...spellings].flatMap((each) => code.filesWith(each)))].filter(accepts);
  if (paths.length > MAX_HISTORY_FILES) return undefined;
  const pattern = new RegExp(`\\b(?:${spellings.join("|").replaceAll("_", "_?")})\\b`, "i");
  return paths.flatMap((path) =>
    (code.source(path)?.code.split(STATEMENT) ?? [])
      .filter((text) => pattern.test(text))
      .map((text) => ({ path, text })),
  );
}

/** A file's columns on both sides of a change. */
interface Sides {
  edit: Edit;
  old: Column[];
  now: Column[];
}

function onlyIn(columns: Column[], others: Column[]): Column[] {
  const known = new Set(others.map(({ table, name }) => `${table} ${name}`));
  return columns.filter(({ table, name }) => !known.has(`${table} ${name}`));
}

/** For a file from which migrations are derived. */
function underived(change: Change, folder: string, sides: Sides, moved: Set<string>): Finding[] {
  const { edit, old, now } = sides;
  const isInFolder = (path: string): boolean => path.startsWith(`${folder}/`);
  const made = change.paths
    .filter((path) => isInFolder(path) || isMigration(path))
    .map((path) => change.code.source(path)?.text);
  const added = onlyIn(now, old).find(
    (column) =>
      !moved.has(column.name) &&
      change.hasTime() &&
      !made.some((text) => text === undefined || isNamedIn(text, column) || isStemmedIn(text, column)) &&
      !historyOf(change, column.table, isInFolder)?.some(({ text }) => isSpelledIn(text, column)),
  );
  // A model with a new base may inherit the field, and a migration that drops a table names no column.
  const lines = new Set(edit.diff.removed.map(({ line }) => line));
  const heads = new Map(now.map(({ table, head }) => [table, head]));
  const removed = onlyIn(old, now).find(
    ({ name, table, head, line }) =>
      made.length === 0 && lines.has(line) && !moved.has(name) && (heads.get(table) ?? head) === head,
  );
  const column = added ?? removed;
  if (!column) return [];
  const message = `The stored field \`${column.name}\` was ${added ? "added" : "removed"} without a migration. Make one.`;
  return missing(edit, added?.line ?? edit.diff.added[0]?.line ?? 1, `${folder}/`, message);
}

/** For a file that relies on columns. Its other columns show whether migrations make this table at all. */
function unmade(change: Change, { edit, old, now }: Sides): Finding[] {
  const isSchema = (path: string): boolean =>
    path !== edit.path && (isMigration(path) || SCHEMA.test(path)) && change.code.roleOf(path) !== "test";
  for (const column of onlyIn(now, old).slice(0, MAX_COLUMNS)) {
    const others = old.filter(({ table, name }) => table === column.table && !IMPLIED.test(name));
    const history =
      (others.length > 0 && change.hasTime() && historyOf(change, column.table, isSchema)) || [];
    const isMade = (each: Column): boolean => history.some(({ text }) => isNamedIn(text, each));
    const paths = history.flatMap(({ path }) => (/migrat|versions\//.test(path) ? path : []));
    const [home] = paths;
    if (!home || isMade(column) || !others.every(isMade)) continue;
    const message = `No migration gives \`${column.table}\` a column for \`${column.name}\`. Make one.`;
    return missing(edit, column.line, MIGRATIONS_FOLDER.exec(home)?.[0] ?? home, message);
  }
  return [];
}

function missingFor(change: Change, { files, columnsIn, folderOf }: Mapping): Finding[] {
  const all = change.edits
    .filter(({ path, after }) => files.test(path) && after.isLive && after.role !== "test")
    .flatMap((edit) =>
      change.hasTime() ? { edit, old: columnsIn(edit.before), now: columnsIn(edit.after) } : [],
    );
  const gone = new Set(all.flatMap(({ old, now }) => onlyIn(old, now)).map(({ name }) => name));
  const come = all.flatMap(({ old, now }) => onlyIn(now, old)).map(({ name }) => name);
  if (gone.size + come.length === 0) return [];
  if (!folderOf) return all.flatMap((sides) => unmade(change, sides));
  const moved = new Set(come.filter((name) => gone.has(name)));
  const paths = change.code.index.files.map(({ path }) => path);
  return all.flatMap((sides) => {
    const folder = folderOf(sides.edit.path, paths);
    return folder ? underived(change, folder, sides, moved) : [];
  });
}

/** Finds a column that a model or a query has gained, or a model has lost, without a migration. */
export const missingMigrations: Finder = (change) =>
  MAPPINGS.flatMap((mapping) => missingFor(change, mapping));
