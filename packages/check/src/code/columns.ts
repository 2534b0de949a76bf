// How frameworks, and plain SQL, name the columns of a database in code.
import { posix } from "node:path";
import { above } from "./codebase.js";
import { fold, namesIn } from "./names.js";
import type { Source } from "./source.js";

/** A column that a file declares or uses. */
export interface Column {
  name: string;
  /** The table, or the model that stands for it. */
  table: string;
  line: number;
  /** The line that opens its model. */
  head?: string;
}

/** One way of naming columns. */
export interface Mapping {
  files: RegExp;
  columnsIn(source: Source): Column[];
  /**
   * Where the migrations lie, if a tool derives them from such a file, so that each difference needs one.
   * Other code only relies on columns, and may leave some out.
   */
  folderOf?(path: string, paths: readonly string[]): string | undefined;
}

/** The lines from one that opens a model to the next that is no deeper. */
interface Block {
  table: string;
  lines: string[];
  start: number;
}

const LONGEST_LINE = 500;
const groupOf = (pattern: RegExp, text: string): string | undefined =>
  pattern.exec(text)?.slice(1).find(Boolean);

function blocksIn({ lines }: Source, opening: RegExp): Block[] {
  const blocks: Block[] = [];
  let depth = -1;
  for (const [at, whole] of lines.entries()) {
    const text = whole.slice(0, LONGEST_LINE);
    const indent = text.search(/\S/);
    if (indent >= 0 && indent <= depth && !/^\s*(?:\{|\):)/.test(text)) depth = -1;
    const table = depth < 0 ? groupOf(opening, text) : undefined;
    if (table) {
      depth = indent;
      blocks.push({ table, lines: [], start: at + 1 });
    }
    if (depth >= 0) blocks.at(-1)?.lines.push(text);
  }
  return blocks;
}

/** A block's columns, one at most for a line. */
function columnsOf({ table, lines, start }: Block, nameIn: (text: string) => string | undefined): Column[] {
  return lines.flatMap((text, at) => {
    const name = nameIn(text);
    return name ? { name, table, line: start + at, head: lines[0] } : [];
  });
}

const firstThere = (folders: string[], paths: readonly string[]): string | undefined =>
  folders.find((folder) => paths.some((path) => path.startsWith(`${folder}/`)));

const PYTHON_CLASS = /^class (\w+)\(/;
const DJANGO_MODELS = /(?<=^|\/)models(?:\/\w+)*\.py$/;
const DJANGO_FIELD =
  /^\s+(\w+)(?:: [^=]+)? = (?!forms\.|serializers\.|Generic)(?:\w+\.)*(?:\w+Field|\w*ForeignKey)\(/;

const django: Mapping = {
  files: DJANGO_MODELS,
  columnsIn: (source) =>
    blocksIn(source, PYTHON_CLASS)
      .filter(({ lines }) => !lines.some((text) => text.includes("managed = False")))
      .flatMap((block) => {
        const depth = block.lines.find((text, at) => at > 0 && text.trim())?.search(/\S/);
        // Deeper lines are in methods.
        return columnsOf(block, (text) =>
          text.search(/\S/) === depth ? groupOf(DJANGO_FIELD, text) : undefined,
        );
      }),
  folderOf: (path, paths) => firstThere([path.replace(DJANGO_MODELS, "migrations")], paths),
};

const ALCHEMY_FIELD = /^\s+(\w+)(?:: [^=]+)? = (?:\w+\.)?(?:Column|mapped_column)\((?:["'](\w+)["'])?/;

const alchemy: Mapping = {
  files: /\.py$/,
  columnsIn: (source) =>
    blocksIn(source, /^class (\w+)[(:]/).flatMap((block) => {
      const table = groupOf(/__tablename__ = ["'](\w+)/, block.lines.join("\n")) ?? block.table;
      return columnsOf({ ...block, table }, (text) => {
        const [, field, column] = ALCHEMY_FIELD.exec(text) ?? [];
        return column ?? field ?? groupOf(/^\s+(\w+): Mapped\[[^=]*$/, text);
      });
    }),
  folderOf: (path, paths) =>
    firstThere(
      above(path).flatMap((folder) =>
        ["alembic/versions", "migrations/versions"].map((each) => posix.join(folder, each)),
      ),
      paths,
    ),
};

const prisma: Mapping = {
  files: /\.prisma$/,
  columnsIn(source) {
    // Any other type is a relation, which has no column of its own.
    const stored = new Set([
      ..."String Int BigInt Boolean DateTime Decimal Float Json Bytes".split(" "),
      ...blocksIn(source, /^enum (\w+)/).map(({ table }) => table),
    ]);
    return blocksIn(source, /^model (\w+)/).flatMap((block) => {
      const table = groupOf(/@@map\((?:name: )?"(\w+)"/, block.lines.join("\n")) ?? block.table;
      return columnsOf({ ...block, table }, (text) => {
        const [, field, type = ""] = /^\s+(\w+)\s+(\w+)/.exec(text) ?? [];
        return stored.has(type) ? (groupOf(/@map\((?:name: )?"(\w+)"/, text) ?? field) : undefined;
      });
    });
  },
  folderOf: (path, paths) =>
    firstThere(
      above(path)
        .slice(0, 2)
        .map((folder) => posix.join(folder, "migrations")),
      paths,
    ),
};

const DRIZZLE_TYPE =
  /^\s+(\w+): (?:\w+\.)?(?:(?:big|small|tiny)?(?:serial|int)|integer|text|(?:var)?char|boolean|timestamp|date(?:time)?|time|jsonb?|uuid|real|numeric|decimal|double(?:Precision)?|blob|\w+Enum)\((?:["'](\w+)["'])?/;
const JOURNAL = "/meta/_journal.json";

const drizzle: Mapping = {
  files: /\.[cm]?[jt]s$/,
  columnsIn: (source) =>
    (source.text.includes("drizzle-orm")
      ? blocksIn(source, /\bconst (\w+) = (?:(?:pg|mysql|sqlite|create)Table|\w+\.table)\(/)
      : []
    ).flatMap((block) => {
      const table = groupOf(/able\(\s*["'](\w+)/, block.lines.join("\n")) ?? block.table;
      return columnsOf({ ...block, table }, (text) => DRIZZLE_TYPE.exec(text)?.slice(1).findLast(Boolean));
    }),
  // A project that pushes its schema straight to the database has no journal.
  folderOf(path, paths) {
    const folders = paths.flatMap((each) => (each.endsWith(JOURNAL) ? each.slice(0, -JOURNAL.length) : []));
    return above(path).flatMap((outer) =>
      folders.filter((each) => outer === "." || `${each}/`.startsWith(`${outer}/`)),
    )[0];
  },
};

const railsSchema: Mapping = {
  files: /(?:^|\/)db\/schema\.rb$/,
  columnsIn: (source) =>
    blocksIn(source, /^\s*create_table "(\w+)"/).flatMap((block) =>
      columnsOf(block, (text) => groupOf(/^\s+t\.(?!index|check_)\w+ "(\w+)"/, text)),
    ),
  folderOf: (path, paths) => firstThere([path.replace(/schema\.rb$/, "migrate")], paths),
};

const RAILS_COLUMN = /^ {2}(?:belongs_to :(\w+)(?!.*(?:foreign_key|,\s*$))|enum[ (]:?(\w+))/;

const railsModel: Mapping = {
  files: /(?:^|\/)app\/models\/\w+\.rb$/,
  columnsIn(source) {
    const { code } = source;
    const table = groupOf(/table_name = ["':](\w+)/, code);
    const unstored = new Set(code.match(/\b(?:attribute|store_accessor)\b.*/g)?.flatMap(namesIn));
    return blocksIn(source, /^class (\w+) < (?:ApplicationRecord|ActiveRecord::Base)/)
      .flatMap((block) =>
        columnsOf({ ...block, table: table ?? block.table }, (text) => groupOf(RAILS_COLUMN, text)),
      )
      .filter(({ name }) => !unstored.has(name));
  },
};

const ecto: Mapping = {
  files: /\.ex$/,
  columnsIn: (source) =>
    blocksIn(source, /^\s*schema[ (]"(\w+)"/).flatMap((block) =>
      columnsOf(block, (text) =>
        /virtual:|source:|foreign_key:|define_field:|,\s*$/.test(text)
          ? undefined
          : groupOf(/^\s+(?:field|belongs_to)[ (]:(\w+)/, text),
      ),
    ),
};

const eloquent: Mapping = {
  files: /\.php$/,
  columnsIn(source) {
    const { code } = source;
    const table = groupOf(/\$table = ["'](\w+)/, code) ?? groupOf(/\bclass (\w+) extends/, code);
    const { 0: list = "", index = 0 } = /\$fillable = \[[^\]]*/.exec(code) ?? {};
    if (!table || !list) return [];
    // A mutator may store its value elsewhere.
    const mutators = [...code.matchAll(/function (?:set(\w+)Attribute\(|(\w+)\(\): Attribute)/g)].map(
      ([, old, modern]) => fold(old ?? modern ?? ""),
    );
    return [...list.matchAll(/["'](\w+)["']/g)]
      .map(({ 1: name = "", index: at }) => ({ name, table, line: source.lineAt(index + at) }))
      .filter(({ name }) => !mutators.includes(fold(name)));
  },
};

const ARGUMENTS = String.raw`\((?:[^()]|\([^()]{0,200}\)){0,400}\)`;
/** The options of a column, any further annotations, and the member up to the end of its name. */
const ANNOTATED = new RegExp(
  String.raw`(?:@|#\[ORM\\)Column\b(${ARGUMENTS})?\]?(?:\s*(?:@|#\[)[\w\\.]+\b(?:${ARGUMENTS})?\]?){0,10}\s+([\w?$][^;=:(\n]{0,200})[;=:]`,
  "g",
);

/** TypeORM, Doctrine and JPA. */
const annotated: Mapping = {
  files: /\.(?:ts|php|java|kt)$/,
  columnsIn(source) {
    if (!/(?:@|ORM\\)Entity\b/.test(source.text)) return [];
    const { code } = source;
    const [only, another] = code.matchAll(/(?<![:.])\bclass (\w+)/g);
    const table =
      groupOf(/(?:@|ORM\\)(?:Entity|Table)\((?:\{?\s*name ?[:=] ?)?["']`?(\w+)/, code) ?? only?.[1];
    if (!table || another) return [];
    return [...code.matchAll(ANNOTATED)].flatMap(({ 0: whole, 1: options = "", 2: member = "", index }) => {
      const name = groupOf(/\bname ?[:=] ?["']`?(\w+)/, options) ?? groupOf(/(\w+)[?!]?\s*$/, member);
      // TypeORM spreads an embedded class over columns of other names.
      return name && !options.includes("=>")
        ? { name, table, line: source.lineAt(index + whole.length) }
        : [];
    });
  },
};

const STATEMENTS = [
  /\binsert\s+into\s+["`]?(?<table>\w+)["`]?\s*\((?<list>[^()]{1,3000})\)/dgi,
  /\bupdate\s+["`]?(?<table>\w+)["`]?\s+set\s(?<list>(?:(?!\b(?:where|update|from)\b)[^;]){1,3000})\bwhere\b/dgi,
  // With a second table, a column may be of either.
  /\bselect\s(?<list>(?:(?!\b(?:select|from)\b)[^;]){1,3000})\bfrom\s+["`]?(?<table>\w+)["`]?\s*(?:\b(?:where|order|group|limit)\b|["'`;])/dgi,
];
const ITEM = /(?<=^|,)\s*["`]?(?!null\b|true\b|false\b|current_)([a-z_]\w*)["`]?\s*(?=$|,|=)/dg;

const sql: Mapping = {
  files: /\.(?:go|py|rb|php|rs|java|kt|cs|exs?|[cm]?[jt]s|sql)$/,
  columnsIn: (source) =>
    STATEMENTS.flatMap((statement) =>
      (source.text.search(statement) < 0 ? [] : [...source.code.matchAll(statement)]).flatMap(
        ({ groups: { table = "", list = "" } = {}, indices }) => {
          const flat = list.replace(/\([^()]*\)|'[^']*'/g, (inner) => "#".repeat(inner.length));
          return [...flat.matchAll(ITEM)].map(({ 1: name = "", indices: inner }) => ({
            name,
            table,
            line: source.lineAt((indices?.groups?.list?.[0] ?? 0) + (inner?.[1]?.[0] ?? 0)),
          }));
        },
      ),
    ),
};

/** Every way that is known. */
export const MAPPINGS = [
  django,
  alchemy,
  prisma,
  drizzle,
  railsSchema,
  railsModel,
  ecto,
  eloquent,
  annotated,
  sql,
];
