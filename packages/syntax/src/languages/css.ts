import { withoutGrammar } from "../language.js";
import { blank } from "../source-text.js";
import type { TextFacts } from "../text-facts.js";

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|(?<![:"'(\w/])\/\/.*/g;
const OPAQUE = /"[^"\n]*"|'[^'\n]*'|url\([^)\n]*\)?|#\{[^}\n]{0,500}\}/g;
const IMPORT = /@(import|use|forward)\s+(?:url\()?["']([^"'\n]+)["']/g;
const CLASS = /\.(-?[A-Za-z_][\w-]*)|&([\w-]+)/g;
const NAMED_RULE = /^@(?:mixin|function|keyframes|utility)\s+([\w-]+)/;
/** A name grows with each `&` around it, so rules that lie deeper are passed over. */
const MAX_NESTING = 32;

interface OpenRule {
  start: number;
  names: string[];
  isCallable: boolean;
  /** What `&` stands for inside it. */
  parent: string;
}

function openRule(prelude: string, start: number, parent: string): OpenRule {
  const named = NAMED_RULE.exec(prelude)?.[1];
  if (prelude.startsWith("@"))
    return { start, names: named ? [named] : [], isCallable: !prelude.startsWith("@utility"), parent };
  const names = [...prelude.matchAll(CLASS)].flatMap(
    ([, own, suffix]) => own ?? (parent ? parent + suffix : []),
  );
  return { start, names: [...new Set(names)], isCallable: false, parent: names.at(-1) ?? parent };
}

function readRules(out: TextFacts, code: string): void {
  const open: OpenRule[] = [];
  const defined = new Set<string>();
  const define = (name: string, isCallable: boolean, start: number, end: number): void => {
    // A class is styled again for each state and screen size; its first rule stands for all.
    if (defined.has(name)) return;
    defined.add(name);
    out.define(name, isCallable ? "function" : "constant", start, end);
    if (!isCallable && !name.startsWith("$")) out.declareKey("style", name, start);
  };
  for (const { 0: statement, index } of code.matchAll(/[^{};\s][^{};]*[{;]?|[{}]/g)) {
    const end = index + statement.length;
    if (statement.endsWith("{"))
      open.push(openRule(open.length < MAX_NESTING ? statement : "", index, open.at(-1)?.parent ?? ""));
    else if (statement === "}") {
      const rule = open.pop();
      for (const name of rule?.names ?? [])
        if (rule && !open.some(({ names }) => names.includes(name)))
          define(name, rule.isCallable, rule.start, end);
    } else {
      const variable = (open.length === 0 ? /^(\$[\w-]+)\s*:/ : /^(--[\w-]+)\s*:/).exec(statement)?.[1];
      if (variable) define(variable, false, index, index + statement.trimEnd().length);
    }
  }
}

/** CSS, SCSS and Less: classes, custom properties, variables and mixins. */
export const css = withoutGrammar((out) => {
  const code = out.text.replace(COMMENT, blank);
  for (const { 1: rule, 2: path = "", index } of code.matchAll(IMPORT))
    out.addImport(path, index, rule === "forward" ? "reexport" : "import");
  readRules(out, code.replace(OPAQUE, blank));
  for (const { 1: name = "", index } of code.matchAll(/@include\s+(?:[\w-]+\.)?([\w-]+)/g))
    out.refer(name, "call", index);
  for (const { 1: name = "", index } of code.matchAll(/(?:var\(\s*(?=--)|@extend\s+\.)([\w-]+)/g))
    out.useKey("style", name, index);
});
