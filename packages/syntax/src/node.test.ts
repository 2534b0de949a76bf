import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Parser } from "web-tree-sitter";
import { Deadline } from "./deadline.js";
import { loadGrammar } from "./runtime.js";

const LINKS = ["parent", "nextNamedSibling", "firstChild", "lastChild", "firstNamedChild", "lastNamedChild"];
const VALUES = ["id", "type", "startIndex", "endIndex", "isNamed", "hasError", "namedChildCount"];
const FIELDS = ["name", "body", "decorator", "no_such_field"];

function describeNode(node) {
  const idsOf = (nodes) => nodes.map((each) => each?.id);
  return [
    VALUES.map((name) => node[name]),
    idsOf(LINKS.map((name) => node[name])),
    idsOf(node.namedChildren),
    idsOf(FIELDS.map((name) => node.childForFieldName(name))),
    FIELDS.map((name) => idsOf(node.childrenForFieldName(name))),
    node.startRow ?? node.startPosition.row,
    node.endRow ?? node.endPosition.row,
  ];
}

test("nodes say what the library's do, also when the host started the library first", async () => {
  await Parser.init();
  const text = `${readFileSync(new URL("deadline.ts", import.meta.url), "utf8")}\nclass É { @a b( { "😀" }\n`;
  (await loadGrammar("typescript"))(text, new Deadline(60_000), (root, tree) => {
    const types = [...tree.language.types.filter(Boolean), "ERROR"];
    const nodes = root.descendantsOfType(types);
    expect(nodes.map(({ type }) => type)).toContain("ERROR");
    expect(nodes.map(describeNode)).toEqual(tree.rootNode.descendantsOfType(types).map(describeNode));
    expect(root.descendantsOfType("no_such_type")).toEqual([]);
  });
});
