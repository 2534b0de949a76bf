import { join } from "node:path";
import { makeFolder } from "@firstread/testing";
import { describe, expect, it } from "vitest";
import { conversation, makeShop, TAX } from "../../test/conversation.js";
import { describeSearch } from "./describe-search.js";

it.each([
  ["rg -n -t ts -g '*.ts' computeTax src", "text computeTax"],
  ["cd src && grep -rn -A 3 -e 'a\\|b' . | head -20", "text a\\|b"],
  ["git grep -n computeTax -- '*.js'", "text computeTax"],
  ["find . -type f -name tax.js 2>/dev/null", "name tax.js"],
  ["npm test | grep computeTax", undefined],
  ["grep -rn computeTax . | grep -v test", undefined],
  ["grep -c computeTax tax.js", undefined],
  ["rg --files src", undefined],
])("%s seeks %s", (command, sought) => {
  const search = describeSearch({ name: "Bash", input: { command }, output: "" });
  expect(search && `${search.kind} ${search.pattern}`).toBe(sought);
});

it.each([
  ["grep computeTax -r docs", ["docs"]],
  ["rg computeTax -r docs", ["."]],
  ["cd web && cd app && rg -e computeTax lib /etc", [join("web/app/lib"), "/etc"]],
  ["grep --include=*.js -r computeTax src/*.js", [join("src/")]],
  ["find lib test -name tax.js", ["lib", "test"]],
  ["git grep computeTax v1.0 --", undefined],
])("%s looks in %s", (command, places) => {
  expect(describeSearch({ name: "Bash", input: { command }, output: "" })?.places).toEqual(places);
});

describe("after a search", () => {
  const repo = makeShop({
    "src/cart.js": 'import { computeTax } from "./tax";\nexport const total = computeTax(1, 2);\n',
  });
  const grep = (pattern, filenames = [], chat = conversation(repo), path = "src") =>
    chat.tool("Grep", { pattern, path }, { filenames, numFiles: filenames.length });
  const many = Array.from({ length: 40 }, (_, at) => `src/user${at}.js`);

  it("that found nothing come the definition, the right spelling, or a use that text cannot find", async () => {
    expect(await grep("function computeTax\\(")).toBe("Firstread: computeTax is defined at src/tax.js:1.");
    for (const slip of ["compute_tax", "comptueTax"])
      expect(await grep(slip)).toBe("Firstread: the nearest name is computeTax, at src/tax.js:1.");
    expect(await grep("tax\\.js")).toBe("Firstread: src/cart.js uses tax.js without spelling it so.");
    expect(await conversation(repo).bash("rg compute_tax", "")).toContain("computeTax, at src/tax.js:1");
    expect(await conversation(repo).tool("Glob", { pattern: "lib/tax.js" }, { filenames: [] })).toContain(
      "is src/tax.js",
    );
  });

  it("that found too much comes the definition", async () => {
    expect(await grep("computeTax", many)).toBe("Firstread: computeTax is defined at src/tax.js:1.");
  });

  it("for a name's uses comes no definition, unless that was sought", async () => {
    const inDocs = (pattern) => grep(pattern, [], conversation(repo), "docs");
    expect(await inDocs("computeTax")).toBeUndefined();
    expect(await conversation(repo).bash("rg -n computeTax docs", "")).toBeUndefined();
    expect(await grep("computeTax|renderBanner", many)).toBeUndefined();
    expect(await inDocs("function computeTax")).toContain("src/tax.js:1");
    expect(await inDocs("compute_tax")).toContain("src/tax.js:1");
  });

  it.each([
    "rg computeTax -t py",
    "grep -r computeTax --include='*.html' .",
    "cd docs && rg computeTax",
    "cd $HOME/.config && rg compute_tax",
    "rg 'function computeTax' ~/.config",
    "rg 'function computeTax' > found.txt",
    `rg 'function computeTax' ${makeFolder()}`,
    `find ${makeFolder()} -name tax.js`,
  ])("in another place or type of file comes nothing: %s", async (command) => {
    expect(await conversation(repo).bash(command, "")).toBeUndefined();
  });

  it("in the wrong files of the right type comes the definition", async () => {
    expect(await conversation(repo).bash("rg computeTax -g 'cart*.js'", "")).toContain("src/tax.js:1");
  });

  it.each([
    ["**/TaxTable.ts", "Firstread: the nearest name is tax_table.tsx, at src/tax_table.tsx."],
    ["**/tax-table*", "Firstread: the nearest name is tax_table.tsx, at src/tax_table.tsx."],
    ["lib/main.py", "Firstread: the only main.py is ./main.py."],
    ["**/tax_table.css", undefined],
    ["**/tax_table.test.*", undefined],
    ["lib/*", undefined],
  ])("for the name %s comes %s", async (pattern, told) => {
    const shop = makeShop({
      "src/tax_table.tsx": "export {};\n",
      "main.py": "pass\n",
      ".env.example": "A=\n",
    });
    expect(await conversation(shop).tool("Glob", { pattern }, { filenames: [] })).toBe(told);
  });

  it("comes a definition that lies outside the lines which the agent has read", async () => {
    const shop = makeShop({ "src/tax.js": `// Tax.\n\n${TAX}` });
    const [head, whole] = [conversation(shop), conversation(shop)];
    await head.bash("head -2 src/tax.js", "// Tax.\n");
    await whole.read("src/tax.js");
    expect(await grep("function computeTax", [], head)).toContain("src/tax.js:3");
    expect(await grep("function computeTax", [], whole)).toBeUndefined();
  });

  it("comes nothing when it found a few lines, when we know no better, or when the agent has the file", async () => {
    expect(await grep("computeTax", many.slice(0, 3))).toBeUndefined();
    expect(await grep("removedLongAgo")).toBeUndefined();
    expect(await grep("total")).toBeUndefined();
    expect(await grep("ComputeTax")).toBeUndefined();
    expect(await grep("computeTax", [...many, "src/tax.js:1:export function computeTax("])).toBeUndefined();
    expect(await conversation(repo).bash("grep -n computeTax src/banner.js", "")).toBeUndefined();
    const [reader, asker] = [conversation(repo), conversation(repo)];
    await reader.read("src/tax.js");
    expect(await grep("compute_tax", [], asker)).toBeDefined();
    for (const chat of [reader, asker]) expect(await grep("computeTax", [], chat)).toBeUndefined();
    expect(asker.events()).toContainEqual(
      expect.objectContaining({ type: "remark", moment: "search", files: ["src/tax.js"] }),
    );
  });
});
