import type { Match } from "../../typed/matcher/protocol.js";
import { CheckError } from "../../typed/spec.js";
import type { ChangedFile, Side } from "../changed-file.js";
import { lineFinder } from "../lexical.js";
import { type Construct, escaped } from "./construct.js";
import { constructNamed } from "./named-constructs.js";
import { ancestor, isInInlineTest } from "./nodes.js";
import { isDistinctive } from "./snippet.js";

type Found = (Match & { isDoubtful?: boolean })[];

const MARKUP = /\.(?:html?|erb|heex|twig|hbs|blade\.php)$/;

/** Where a parsed file has a construct. Undefined if it is not a file that could. */
async function parsedHits(construct: Construct, file: ChangedFile, side: Side): Promise<Found | undefined> {
  const { families, hint, find, sparesTests, spares } = construct;
  if (file.role !== "source" && file.role !== "test") return undefined;
  if ((families && !families.includes(file.family ?? "")) || spares?.test(file.path)) return undefined;
  // Most edits have nothing like it, and are not parsed.
  if (![...file.added, ...file.removed].some(({ text }) => hint.test(text))) return [];
  const nodes = await file.nodes(side);
  return (
    nodes &&
    find(nodes).map(({ node, isSure }) => {
      const isInline = file.family === "rust" && isInInlineTest(node);
      const isExcused =
        isInline || (sparesTests && file.role === "test") || ancestor(node, ({ type }) => type === "ERROR");
      return { line: node.line, endLine: node.line, isDoubtful: !isSure || Boolean(isExcused) };
    })
  );
}

/** Where a file without a parser, such as a template or a script, has some code outside comments. */
function spelledHits(code: string, file: ChangedFile, side: Side): Found | undefined {
  const name = code.replace(/\((?:\.\.\.|…)?\)$/, "(");
  if (!/^(?:source|test|schema)$/.test(file.role) || /\.\.\.|…|\*|<\w+>/.test(name)) return undefined;
  const text = file.layers(side).bare;
  const lineAt = lineFinder(text);
  const pattern = `${/^\w/.test(name) ? "(?<![\\w.$-])" : ""}${escaped(name)}${/\w$/.test(name) ? "(?![\\w-])" : ""}`;
  // A plain word may be the text of a page.
  const isDoubtful = !isDistinctive(name) && !/\w[.(-]/.test(name);
  return [...text.matchAll(new RegExp(pattern, "g"))].map(({ index }) => ({
    line: lineAt(index),
    endLine: lineAt(index),
    isDoubtful,
  }));
}

/** Where a file has a construct, for which `code` may be the rule's own spelling. Undefined if it is not a file that could. */
export async function hitsOfConstruct(
  construct: Construct,
  code: string | undefined,
  file: ChangedFile,
  side: Side,
): Promise<Found | undefined> {
  if (construct.inMarkup && MARKUP.test(file.path) && file.role !== "generated") {
    const { code: text } = file.layers(side);
    const lineAt = lineFinder(text);
    return [...text.matchAll(construct.inMarkup)].map(({ index, 0: found }) => {
      const line = lineAt(index + found.length - 1);
      // Mail programs ignore style sheets.
      return { line, endLine: line, isDoubtful: /mail/i.test(file.path) };
    });
  }
  if (file.isParsed) return parsedHits(construct, file, side);
  return code && !construct.families ? spelledHits(code, file, side) : undefined;
}

/** Where a file has what a code span or a phrase names. Undefined if it is not a file that could. */
export async function constructHits(
  named: { code: string } | { construct: string },
  file: ChangedFile,
  side: Side,
): Promise<Found | undefined> {
  const thing =
    "code" in named ? { text: named.code, isQuoted: true } : { text: named.construct, isQuoted: false };
  const construct = constructNamed(thing);
  if (!construct)
    throw new CheckError(
      "check_invalid",
      `${JSON.stringify(thing.text)} names no code that can be matched; use a pattern or \`text\``,
    );
  return hitsOfConstruct(construct, thing.isQuoted ? thing.text : undefined, file, side);
}
