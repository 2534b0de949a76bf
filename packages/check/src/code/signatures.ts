import { isDeepStrictEqual } from "node:util";
import type { Declaration } from "./declarations.js";
import { escaped } from "./names.js";
import type { Source } from "./source.js";

/** One parameter of a function. */
export interface Parameter {
  name: string;
  isRequired: boolean;
  /** It can only be passed by its name. */
  isNamed: boolean;
}

/** What a function takes. */
export interface Signature {
  parameters: Parameter[];
  /** It takes any more arguments. */
  isOpen: boolean;
}

/** What a call passes. */
export interface Arguments {
  positional: number;
  named: string[];
  /** The named ones arrive as one last argument, if no parameter has to be named. */
  mayBeHash: boolean;
  /** In Go, the function whose results are all the arguments. They count as one. */
  resultsOf?: string;
}

const MAX_LENGTH = 5000;
const BY_NAME: [files: RegExp, argument: RegExp][] = [
  [/\.(?:py|kt)$/, /^(\w+)\s*=(?!=)/],
  [/\.(?:rb|php|cs|dart|swift)$/, /^(\w+):(?!:)/],
];

/** The items of the bracketed list that opens at an offset, and where it ends. Undefined if it never does. */
export function itemsAt(
  bare: string,
  open: number,
  hasGenerics = false,
): { items: string[]; end: number } | undefined {
  const items: string[] = [];
  let [depth, start] = [0, open + 1];
  for (let at = open; at < Math.min(bare.length, open + MAX_LENGTH); at++) {
    const mark = bare[at] ?? "";
    if ("([{".includes(mark) || (hasGenerics && mark === "<" && /\w/.test(bare[at - 1] ?? ""))) depth++;
    else if (
      ")]}".includes(mark) ||
      (hasGenerics && mark === ">" && depth > 1 && !/[-= ]/.test(bare[at - 1] ?? ""))
    )
      depth--;
    if (depth === 0 || (depth === 1 && mark === ",")) {
      items.push(bare.slice(start, at).trim());
      start = at + 1;
    }
    if (depth === 0) return { items: items.filter(Boolean), end: at + 1 };
  }
  return undefined;
}

/** Undefined where the parameters cannot be read. */
export function signatureOf(source: Source, { name, line, what }: Declaration): Signature | undefined {
  const { path, bare } = source;
  const from = source.offsetOf(line);
  const head = new RegExp(
    `^[^\\n]*?(?<!\\w)${escaped(name)}(?: = (?:async )?(?:function ?)?)?(?:<[^(]*>|\\[[^(]*\\])?(\\(|$)`,
    "m",
  ).exec(bare.slice(from, from + 500));
  if (!head || head.index > 0 || (!head[1] && !path.endsWith(".rb"))) return undefined;
  const written = head[1] ? itemsAt(bare, from + head[0].length - 1, true)?.items : [];
  if (!written) return undefined;
  const signature: Signature = { parameters: [], isOpen: false };
  const group = path.endsWith(".dart") && /^[[{]/.test(written.at(-1) ?? "") ? `${written.pop()}` : "";
  const grouped = itemsAt(group, 0, true)?.items ?? [];
  let isPastStar = false;
  for (const [at, item] of [...written, ...grouped].entries()) {
    const isReceiver =
      at === 0 && (/^(?:&?(?:mut )?self\b|this:)/.test(item) || (what === "method" && item === "cls"));
    if (isReceiver || item === "/" || (item.startsWith("&") && path.endsWith(".rb"))) continue;
    if (/^\*|\.\.\.|^(?:vararg|params) /.test(item.replace(/\{.*\}|\[.*\]|\(.*\)|= *\.\.\./gs, ""))) {
      isPastStar = true;
      signature.isOpen ||= item !== "*";
      continue;
    }
    const flat = item
      .replace(/^[{[].*?[}\]](?=\s*(?:[:=]|$))/s, "options")
      .replace(/@\w+(?:\([^)]*\))?\s*/g, "");
    const [declared = ""] = flat.split(/\s*(?:\??:|=|\\\\)/);
    const words = declared.match(/\w+/g) ?? [];
    const isKeyword = path.endsWith(".rb") && /^\w+:/.test(item);
    const isGrouped = at >= written.length;
    const hasDefault = isKeyword ? !item.endsWith(":") : /^\w+\?|\\\\|=(?!>)/.test(flat);
    signature.parameters.push({
      name: (/\.(?:go|swift)$/.test(path) ? words[0] : words.at(-1)) ?? "",
      isRequired: isGrouped ? /^required /.test(item) : !hasDefault && !/:\s*void$/.test(flat),
      isNamed: isKeyword || isPastStar || (isGrouped && group.startsWith("{")),
    });
  }
  return signature;
}

/** What the calls of a name on a line pass. Undefined where that cannot be told, or they differ. */
export function argumentsOf(source: Source, name: string, line: number): Arguments | undefined {
  const from = source.offsetOf(line);
  const calls = source.bare
    .slice(from, from + (source.lines[line - 1]?.length ?? 0))
    .matchAll(new RegExp(`(?<!\\w)${escaped(name)}(?:<[^(]*>)?\\(`, "g"));
  const [first, ...others] = [...calls].map((call) => argumentsAt(source, from, call));
  return others.every((each) => isDeepStrictEqual(each, first)) ? first : undefined;
}

/** What a call passes, given the offset of the line in which it was matched. */
function argumentsAt({ bare, path }: Source, from: number, call: RegExpExecArray): Arguments | undefined {
  const list = itemsAt(bare, from + call.index + call[0].length - 1);
  if (!list || list.items.some((item) => /^\*|^\.\.\.|\.\.\.$|^lambda\b|^\|/.test(item))) return undefined;
  // A trailing closure and a pipe pass arguments that are not in the list.
  if (/\.(?:kt|swift)$/.test(path) && /^ *\{/.test(bare.slice(list.end, list.end + 5))) return undefined;
  if (/\|>\s*[\w.]*$/.test(bare.slice(from, from + call.index))) return undefined;
  const [only = "", another] = list.items;
  if (path.endsWith(".go") && !another && only.endsWith(")")) {
    const resultsOf = /^[\w.]*?(\w+)\([^()]*\)$/.exec(only)?.[1];
    return resultsOf ? { positional: 1, named: [], mayBeHash: false, resultsOf } : undefined;
  }
  const pattern = BY_NAME.find(([files]) => files.test(path))?.[1];
  const isRuby = path.endsWith(".rb");
  if (isRuby && list.items.some((item) => /^[^{[(]*=>/.test(item))) return undefined;
  const items = list.items.filter((item) => !(item.startsWith("&") && isRuby));
  const named = items.flatMap((item) => pattern?.exec(item)?.[1] ?? []);
  return { positional: items.length - named.length, named, mayBeHash: isRuby };
}

/** What is wrong with a call, in words; undefined if it fits. */
export function misfit({ parameters, isOpen }: Signature, passed: Arguments): string | undefined {
  const isHash = passed.mayBeHash && passed.named.length > 0 && !parameters.some(({ isNamed }) => isNamed);
  const { positional, named }: Omit<Arguments, "mayBeHash"> = isHash
    ? { positional: passed.positional + 1, named: [] }
    : passed;
  const ordered = parameters.filter(({ isNamed }) => !isNamed);
  const lacking = parameters.find(
    (each) =>
      each.isRequired && !named.includes(each.name) && (each.isNamed || ordered.indexOf(each) >= positional),
  );
  if (lacking) return `lacks \`${lacking.name}\``;
  if (isOpen) return undefined;
  const unknown = named.find((name) => !parameters.some((each) => each.name === name));
  if (unknown) return `passes \`${unknown}\``;
  return positional > ordered.length ? "passes too many arguments" : undefined;
}
