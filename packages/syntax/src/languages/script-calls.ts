import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";
import { children, field, unquote } from "../language.js";
import { loadedModule } from "./script-imports.js";

const MODIFIER =
  "only|skip|todo|each|for|concurrent|sequential|serial|parallel|shuffle|fails|failing|fail|fixme|skipIf|runIf|if";
const RUNNER_CALL = new RegExp(
  `^(?:([fx]?describe|x?context|suite|test\\.describe|QUnit\\.module)|[fx]?it|x?test|specify|(?:t|Deno|QUnit)\\.test)(?:\\.(?:${MODIFIER}))*$`,
);
const RUNNER_START = /[fx]?(?:describe|it|test|context)\b|suite|specify|t\.test|Deno|QUnit/y;
const MAX_CHAINED_CALLS = 4;

/** `it.each.only` for the callee `it.each([1]).only`. */
function calleeWithoutArguments(callee: Node, file: Collector): string {
  let suffix = "";
  let node: Node | undefined = callee;
  for (let step = 0; node && step < MAX_CHAINED_CALLS * 2; step++) {
    if (node.type === "identifier") return file.textOf(node) + suffix;
    if (node.type === "member_expression") suffix = `.${file.textOf(field(node, "property"))}${suffix}`;
    node = field(node, "object") ?? field(node, "function");
  }
  return "";
}

function readTest(node: Node, callee: Node, file: Collector): void {
  RUNNER_START.lastIndex = node.startIndex;
  if (!RUNNER_START.test(file.text)) return;
  const match = RUNNER_CALL.exec(calleeWithoutArguments(callee, file));
  const list = field(node, "arguments");
  if (!match || list?.type !== "arguments") return;
  const [title, ...rest] = children(list);
  const isLiteral = title?.type === "string" || title?.type === "template_string";
  const hasBody = rest.some((argument) => argument.type.includes("function"));
  if (!hasBody && !(isLiteral && (rest.length > 0 || match[0].endsWith(".todo")))) return;
  const written = file.textOf(title);
  const name = isLiteral ? unquote(written).replace(/\\(["'`\\])/g, "$1") : written;
  if (!match[1]) file.addTest(node, name);
  file.enterBlock(node);
  file.nameSuite(name);
}

/** Records a call as an import, a test or a reference. */
export function readCall(node: Node, file: Collector): void {
  const callee = field(node, "function");
  if (!callee) return;
  const mayLoad = callee.endIndex - callee.startIndex <= "require".length;
  const specifier = mayLoad ? loadedModule(node, file) : undefined;
  if (specifier) {
    file.addImport(node, { specifier });
    return;
  }
  if (!mayLoad || !/^(import|super)$/.test(file.textOf(callee))) file.refer(callee, "call");
  readTest(node, callee, file);
}
