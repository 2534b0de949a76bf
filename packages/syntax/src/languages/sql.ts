import { withoutGrammar } from "../language.js";
import { blank, forwardFinder } from "../source-text.js";
import { endOfBrackets, type TextFacts } from "../text-facts.js";

const OPAQUE = /--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'/g;
/** A name that may be quoted and may follow its schema. */
const NAME = '(?:["`[]?\\w+["`\\]]?\\.)?["`[]?(\\w+)["`\\]]?';
const CREATE = new RegExp(
  `\\bcreate\\s+(?:(?:or\\s+replace|temp\\w*|materialized|virtual|unique|unlogged)\\s+)*(table|view|function|procedure|trigger|type|index)\\s+(?:concurrently\\s+)?(?:if\\s+not\\s+exists\\s+)?${NAME}\\s*`,
  "gi",
);
const ALTER = new RegExp(`\\balter\\s+table\\s+(?:if\\s+exists\\s+|only\\s+)*${NAME}[^;]{0,4000}`, "gi");
const ADDED_COLUMN = new RegExp(`\\badd\\s+(?:column\\s+)?(?:if\\s+not\\s+exists\\s+)?${NAME}`, "gi");
const COLUMN = new RegExp(`[(,]\\s*${NAME}`, "g");
const USE = new RegExp(`\\b(?:from|join|into|update|references)\\s+${NAME}`, "gi");
const CONSTRAINT = /^(?:constraint|primary|foreign|unique|check|key|index|exclude|like|fulltext)$/i;

function defineColumns(out: TextFacts, list: string, offset: number, pattern: RegExp, table: string): void {
  for (const { 0: found, 1: name = "", index } of list.matchAll(pattern)) {
    const end = offset + index + found.length;
    if (!CONSTRAINT.test(name)) out.define(name, "constant", end - 1, end, table);
  }
}

/** The tables, columns, views and routines that SQL declares, and the tables that it reads. */
export const sql = withoutGrammar((out) => {
  const code = out.text.replace(OPAQUE, blank);
  const creations = [...code.matchAll(CREATE)];
  const statementEnd = forwardFinder(code, ";");
  for (const [at, { 0: head, 1: what = "", 2: name = "", index }] of creations.entries()) {
    const nextAt = creations[at + 1]?.index;
    const open = index + head.length;
    const isTable = /table|view/i.test(what);
    const hasColumns = isTable && code[open] === "(";
    const end = hasColumns ? endOfBrackets(code, open, nextAt) : Math.max(open, statementEnd(open));
    if (/^on$/i.test(name)) continue;
    out.define(name, isTable ? "class" : /type|index/i.test(what) ? "type" : "function", index, end);
    if (!isTable) continue;
    out.declareKey("table", name, index);
    out.useKey("model", name, index);
    if (!hasColumns) continue;
    const list = `(${code.slice(open + 1, end).replace(/\((?:[^()]|\([^()]*\))*\)/g, blank)}`;
    defineColumns(out, list, open, COLUMN, name);
  }
  for (const { 0: statement, 1: table = "", index } of code.matchAll(ALTER)) {
    out.useKey("table", table, index);
    out.useKey("model", table, index);
    defineColumns(out, statement, index, ADDED_COLUMN, table);
  }
  for (const { 1: table = "", index } of code.matchAll(USE)) out.useKey("table", table, index);
});
