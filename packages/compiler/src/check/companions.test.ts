import { commit, makeRepo, writeFiles } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { openRepo } from "../index.js";

/** An edit is a file's new text, null to delete it, or a pair of a piece and what replaces it. */
async function companions(root, files, edits) {
  for (const [path, edit] of Object.entries(edits)) {
    if (Array.isArray(edit)) expect(files[path]).toMatch(edit[0]);
    writeFiles(root, { [path]: Array.isArray(edit) ? files[path].replace(...edit) : edit });
  }
  const repo = openRepo(root);
  const { findings, diagnostics } = await repo.check().finally(() => repo.close());
  expect(diagnostics).toEqual([]);
  return findings
    .filter(({ kind }) => kind === "companion")
    .map(
      ({ path, line, message, expectedIn }) =>
        `${path}:${line} ${message.match(/.*`(.+?)`/)[1]} > ${expectedIn}`,
    );
}
const check = (files, edits) => companions(makeRepo(files), files, edits);

const CREATE =
  "CREATE TABLE books (\n  title text,\n  shelf text\n);\n-- books have no isbn\nCREATE TABLE maps (isbn text);\n";
const ALTER = "ALTER TABLE books ADD COLUMN isbn text;\n";
const SQL = ["db/migrations/1.sql", CREATE, "db/migrations/2.sql", ALTER];
const RAILS_SCHEMA =
  'ActiveRecord::Schema.define do\n  create_table "books" do |t|\n    t.string "title"\n    t.bigint "shelf_id"\n  end\nend\n';
const RAILS = [
  "db/migrate/1_books.rb",
  "create_table :books do |t|\n  t.string :title\n  t.references :shelf\nend\n",
  "db/migrate/2_isbn.rb",
  "add_reference :books, :isbn\n",
];

/** A file, the line that gains `isbn` as a copy of the one with `shelf`, and an old and a new migration. */
const MODELS = {
  Django: [
    "shop/models/stock/book.py",
    "class Book(models.Model):\n    title = models.TextField()\n    shelf: str = models.TextField()\n",
    "shop/migrations/0001_initial.py",
    'operations = [migrations.CreateModel(name="Book", fields=["title", "shelf"]), migrations.CreateModel(name="Map", fields=["isbn"])]\n',
    "shop/migrations/0002_isbn.py",
    'operations = [migrations.AddField(model_name="book", name="isbn")]\n',
  ],
  SQLAlchemy: [
    "shop/tables.py",
    'class Book(Base):\n    __tablename__ = "books"\n    title = Column(Text)\n    shelf: Mapped[str]\n',
    "alembic/versions/a.py",
    'op.create_table("books", sa.Column("title"), sa.Column("shelf"))\n',
    "alembic/versions/b.py",
    'op.add_column("books", sa.Column("isbn"))\n',
  ],
  Prisma: [
    "db/schema.prisma",
    'model Book {\n  title String\n  shelf Mark\n  @@map("books")\n}\nenum Mark {\n  A\n}\n',
    ...SQL,
  ],
  Drizzle: [
    "src/schema.ts",
    'import { pgTable, text } from "drizzle-orm/pg-core";\nexport const books = pgTable("books", {\n  title: text(),\n  shelf: text("shelf").notNull(),\n});\n',
    "drizzle/meta/_journal.json",
    '{ "entries": [] }\n',
    "drizzle/0001_isbn.sql",
    ALTER,
  ],
  "a Rails schema": ["db/schema.rb", RAILS_SCHEMA.replace("shelf_id", "shelf"), ...RAILS],
  "a Rails model": [
    "app/models/book.rb",
    "class Book < ApplicationRecord\n  belongs_to :shelf\nend\n",
    ...RAILS,
  ],
  Ecto: [
    "lib/shop/book.ex",
    'defmodule Shop.Book do\n  schema "books" do\n    field :title, :string\n    field :shelf, :string\n  end\nend\n',
    "priv/repo/migrations/1_books.exs",
    "create table(:books) do\n  add :title, :string\n  add :shelf, :string\nend\n",
    "priv/repo/migrations/2_isbn.exs",
    "alter table(:books) do\n  add :isbn, :string\nend\n",
  ],
  Laravel: [
    "app/Models/Book.php",
    "<?php\nclass Book extends Model\n{\n    protected $fillable = [\n        'title',\n        'shelf',\n    ];\n}\n",
    "database/migrations/1_books.php",
    "<?php\nSchema::create('books', function ($table) {\n    $table->string('title');\n    $table->string('shelf');\n});\n",
    "database/migrations/2_isbn.php",
    "<?php\nSchema::table('books', fn ($table) => $table->string('isbn'));\n",
  ],
  TypeORM: [
    "src/book.ts",
    '@Entity("books")\nexport class Book {\n  @Column() title: string;\n  @Column({ length: 9 }) @Index() shelf?: string;\n}\n',
    ...SQL,
  ],
  Doctrine: [
    "src/Entity/Book.php",
    "<?php\n#[ORM\\Entity]\nclass Book\n{\n    #[ORM\\Column]\n    private ?string $title = null;\n    #[ORM\\Column(length: 9)] private ?string $shelf = null;\n}\n",
    ...SQL,
  ],
  JPA: [
    "src/Book.java",
    '@Entity\n@Table(name = "books")\nclass Book {\n  @Column\n  private String title;\n  @Column(name = "shelf") private String shelfMark;\n}\n',
    ...SQL,
  ],
  "a SELECT": [
    "store/book.go",
    "package store\n\nconst query = `SELECT\n  title,\n  shelf,\n  lower(title) AS key\nFROM books WHERE id = $1`\n",
    ...SQL,
  ],
  "an INSERT": [
    "store/book.py",
    'QUERY = """INSERT INTO books (\n  shelf,\n  title\n) VALUES (?, ?)"""\n',
    ...SQL,
  ],
  "an UPDATE": [
    "store/book.ts",
    "run(`UPDATE books SET\n  shelf = $1,\n  title = coalesce($2, other)\nWHERE id = $3`);\n",
    ...SQL,
  ],
};

function project(name) {
  const [path, text, first, made, second, making] = MODELS[name];
  const line = text.split("\n").findIndex((each) => each.includes("shelf")) + 2;
  const adding = [/.*shelf.*\n/, (old) => old + old.replaceAll("shelf", "isbn")];
  return {
    path,
    text,
    line,
    adding,
    first,
    files: { [path]: text, [first]: made },
    migration: { [second]: making },
  };
}

describe("a new column", () => {
  describe.each(Object.keys(MODELS))("in %s", (name) => {
    const { path, text, line, adding, files, migration } = project(name);
    const [second] = Object.keys(migration);
    const folder = second.replace(/[^/]+$/, "");

    it("needs a migration that names it", async () => {
      const root = makeRepo(files);
      const expected = [`${path}:${line} isbn > ${folder}`];
      expect(await companions(root, files, { [path]: adding })).toEqual(expected);
      const other = migration[second].replace("isbn", "price");
      expect(await companions(root, files, { [second]: other })).toEqual(expected);
      expect(await companions(root, files, migration)).toEqual([]);
    });

    it("needs none if an earlier one made it, or the project keeps none", async () => {
      expect(await check({ ...files, ...migration }, { [path]: adding })).toEqual([]);
      expect(await check({ [path]: text }, { [path]: adding })).toEqual([]);
    });
  });

  it("is found in a file with a byte order mark and Windows line ends", async () => {
    const { path, text, adding, files } = project("Django");
    const saved = (each) => `\ufeff${each.replaceAll("\n", "\r\n")}`;
    expect(
      await check({ ...files, [path]: saved(text) }, { [path]: saved(text.replace(...adding)) }),
    ).toEqual([`${path}:4 isbn > shop/migrations/`]);
  });

  it.each(["name", "created_at"])("is found if it is called %s", async (name) => {
    const { path, files } = project("Django");
    expect(await check(files, { [path]: [/$/, `    ${name} = models.TextField()\n`] })).toEqual([
      `${path}:4 ${name} > shop/migrations/`,
    ]);
  });

  it("is looked for in one file of migrations", async () => {
    const { path, text, adding } = project("a SELECT");
    const files = {
      [path]: text,
      "db/migrations.go": `package db\n\nvar steps = \`${CREATE.replace(/--.*/, "")}\`\n`,
    };
    expect(await check(files, { [path]: adding })).toEqual([`${path}:6 isbn > db/migrations.go`]);
  });

  it.each([
    [
      "Django",
      "a model that is not managed",
      [/$/, "    isbn = models.TextField()\n    class Meta:\n        managed = False\n"],
    ],
    ["Django", "a field in a method", [/$/, "    def cast(self):\n        isbn = models.TextField()\n"]],
    [
      "Django",
      "a field that moved to a base",
      [/class Book([\s\S]*)( {4}shelf.*\n)/, "class Base(models.Model):\n$2class Book$1"],
    ],
    ["Django", "a field that is now inherited", [/models.Model([\s\S]*) {4}shelf.*\n/, "Shelved$1"]],
    ["Prisma", "a relation", ["  shelf", "  maps Map[]\n  shelf"]],
    ["Prisma", "a new name for the same column", ["shelf Mark", 'place Mark @map("shelf")']],
    [
      "Ecto",
      "a virtual field",
      ["    field :shelf", "    field :isbn, :string, virtual: true\n    field :shelf"],
    ],
    ["Ecto", "a column that is no longer read", [/.*shelf.*\n/, ""]],
    ["Laravel", "a mutator", ["    ];", "        'isbn',\n    ];\n    function setIsbnAttribute($value) {}"]],
    ["a Rails model", "a key of another name", ["end", "  belongs_to :isbn, foreign_key: :title\nend"]],
    [
      "a Rails model",
      "an enum without a column",
      ["end", "  attribute :mood, :string\n  enum :mood, [:a]\nend"],
    ],
    [
      "a SELECT",
      "a column of a joined table",
      [/ {2}shelf([\s\S]*)books/, "  isbn,\n  shelf$1books JOIN maps ON true"],
    ],
    ["a SELECT", "an alias", ["  shelf", "  title AS isbn,\n  shelf"]],
  ])("is not seen in %s for %s", async (name, _, edit) => {
    const { path, files } = project(name);
    expect(await check(files, { [path]: edit })).toEqual([]);
  });

  it("is not looked for where migrations lack the table's other columns", async () => {
    const { path, adding, files, first } = project("a SELECT");
    expect(await check({ ...files, [first]: CREATE.replace("shelf", "place") }, { [path]: adding })).toEqual(
      [],
    );
  });

  it("may be made by a helper of Rails", async () => {
    const { path, files } = project("a Rails schema");
    const edits = {
      [path]: ["  end", '    t.bigint "price_cents"\n  end'],
      "db/migrate/2_price.rb": "add_monetize :books, :price\n",
    };
    expect(await check(files, edits)).toEqual([]);
  });
});

it("asks for a migration when a model loses a field", async () => {
  const { path, files } = project("Django");
  expect(await check(files, { [path]: [/.*shelf.*\n/, ""] })).toEqual([`${path}:1 shelf > shop/migrations/`]);
});

describe("a new translation key", () => {
  const KEYS = ["open", "close", "save", "print", "quit"];
  const each = (keys, entry, between = "\n") => keys.map(entry).join(between);
  const json = (keys) => `${JSON.stringify(Object.fromEntries(keys.map((key) => [key, "a"])), null, 2)}\n`;
  const android = (keys) =>
    `<resources>\n${each(keys, (key) => `  <string name="${key}">a</string>`)}\n</resources>\n`;
  const FORMATS = [
    ["locales/en_US.json", "locales/de_DE.json", json],
    ["locales/de.json", "locales/en.json", json],
    ["public/locales/en/ui.json", "public/locales/pt-BR/ui.json", json],
    ["lib/l10n/app_en.arb", "lib/l10n/app_de.arb", json],
    [
      "config/locales/shop.en.yml",
      "config/locales/shop.de.yml",
      (keys, path) => `${path.split(".")[1]}:\n${each(keys, (key) => `  ${key}: a`)}\n`,
    ],
    [
      "lang/en/shop.php",
      "lang/de/shop.php",
      (keys) => `<?php return [\n${each(keys, (key) => `  '${key}' => 'a',`)}\n];\n`,
    ],
    [
      "src/i18n/en.ts",
      "src/i18n/de.ts",
      (keys) => `export default {\n${each(keys, (key) => `  ${key}: "a",`)}\n};\n`,
    ],
    ["res/values/strings.xml", "res/values-pt-rBR/strings.xml", android],
    [
      "App/en.lproj/Main.strings",
      "App/de.lproj/Main.strings",
      (keys) => `\n${each(keys, (key) => `"${key}" = "a";`)}\n`,
    ],
    [
      "res/messages.properties",
      "res/messages_de.properties",
      (keys) => `\n${each(keys, (key) => `${key}=a`)}\n`,
    ],
    ["locales/en.json", "locales/de.json", (keys) => `\ufeff${json(keys).replaceAll("\n", "\r\n")}`],
  ];
  const CODE = { "src/menu.js": "show(1);\n" };
  const CODED = { "src/menu.js": "show(2);\n" };
  const MORE = [...KEYS, "share"];
  const [EN, DE, FR] = ["en", "de", "fr"].map((locale) => `locales/${locale}.json`);
  const all = (keys) => ({ [EN]: json(keys), [DE]: json(keys), [FR]: json(keys) });
  const FILES = { ...CODE, ...all(KEYS) };
  const ADDING = { ...CODED, [EN]: json(MORE) };

  it.each(FORMATS)("in %s belongs in %s too", async (first, second, write) => {
    const root = makeRepo({ ...CODE, [first]: write(KEYS, first), [second]: write(KEYS, second) });
    expect(await companions(root, {}, { ...CODED, [first]: write(MORE, first) })).toEqual([
      `${first}:7 share > ${second}`,
    ]);
    expect(await companions(root, {}, { [second]: write(MORE, second) })).toEqual([]);
  });

  it("is told once, for the locales that still lack it", async () => {
    expect(await check(FILES, { ...ADDING, [DE]: json(MORE) })).toEqual([`${DE}:7 share > ${FR}`]);
  });

  it.each([
    ["a locale is behind already", { [FR]: json(KEYS.slice(1)) }, ADDING],
    ["a service translates", { "crowdin.yml": "files: []\n" }, ADDING],
    ["a locale catches up", { [EN]: json(MORE) }, { ...CODED, [DE]: json(MORE) }],
    ["only a text changes", {}, { ...CODED, [EN]: ['"a"', '"b"'] }],
    ["no code changes", {}, { [EN]: json(MORE) }],
    [
      "a language needs one more plural",
      all([...KEYS, "n_one"]),
      { ...CODED, [FR]: json([...KEYS, "n_one", "n_many"]) },
    ],
  ])("is left alone where %s", async (_, files, edits) => {
    expect(await check({ ...FILES, ...files }, edits)).toEqual([]);
  });

  it("is not asked of a regional variant", async () => {
    const files = { ...FILES, "locales/en-GB.json": json(["save"]) };
    expect(await check(files, ADDING)).toEqual([`${EN}:7 share > ${DE}`]);
  });

  it("is left alone if it is marked as not to be translated", async () => {
    const [path, other] = ["res/values/strings.xml", "res/values-de/strings.xml"];
    const marked = android(MORE).replace('"share"', '"share" translatable="false"');
    expect(
      await check({ ...CODE, [path]: android(KEYS), [other]: android(KEYS) }, { ...CODED, [path]: marked }),
    ).toEqual([]);
  });

  it.each([
    ["with the code", "yyy", true],
    ["later", "nnn", false],
    ["later only once, long ago", "nyyy", true],
    ["later the last time", "yyyyn", false],
    ["with the code only lately", "nnnyyy", false],
  ])("follows a history in which translations came %s", async (_, turns, isTold) => {
    // History outweighs the mere presence of a service.
    const root = makeRepo({ ...FILES, ...(isTold && { "crowdin.yml": "files: []\n" }) });
    const keys = [...KEYS];
    for (const turn of turns) {
      keys.push(`key${keys.length}`);
      commit(root, "Add", {
        "src/menu.js": `${keys.at(-1)}();\n`,
        ...(turn === "y" ? all(keys) : { [EN]: json(keys) }),
      });
      if (turn === "n") commit(root, "Translate", all(keys));
    }
    expect(await companions(root, {}, { ...CODED, [EN]: json([...keys, "share"]) })).toEqual(
      isTold ? [`${EN}:${keys.length + 2} share > ${DE}`] : [],
    );
  });
});

it("does not ask for a file only because it has always changed with another", async () => {
  const themes = (shade) => ({
    "dark.css": `a { color: #00${shade}; }\n`,
    "light.css": `a { color: #ff${shade}; }\n`,
  });
  const root = makeRepo(themes(0));
  for (const shade of "123456789abc") commit(root, "Tint", themes(shade));
  expect(await companions(root, {}, { "dark.css": themes("d")["dark.css"] })).toEqual([]);
});
