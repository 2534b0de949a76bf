// The programs that print lines of a file unchanged, and which lines each call of one prints.
import type { FileRead } from "../tool-call.js";
import type { Word } from "./split-line.js";

/** Some lines of an input; all of them when empty. */
export type Span = Pick<FileRead, "startLine" | "endLine" | "lastLines">;

/** What one call prints of each file, or with no file, of its standard input. */
export interface View {
  files: Word[];
  spans: Span[];
  /** `other` is a layout that cannot be read back. */
  layout?: "numbered" | "other";
}

type Viewer = (args: Word[]) => View | undefined;

/** Splits arguments; an option named in `valued` is joined to its value, as `-n5` or `--lines=5`. */
function splitOptions(args: Word[], valued: string[] = []): { options: string[]; files: Word[] } {
  const options: string[] = [];
  const files: Word[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at];
    if (!word) break;
    if (word.text === "--") return { options, files: [...files, ...args.slice(at + 1)] };
    if (!/^-./.test(word.text)) files.push(word);
    else if (!valued.includes(word.text)) options.push(word.text);
    else options.push(`${word.text}${word.text.length > 2 ? "=" : ""}${args[++at]?.text ?? ""}`);
  }
  return { options, files };
}

const cat: Viewer = (args) => {
  const { options, files } = splitOptions(args);
  if (options.length === 0) return { files, spans: [{}] };
  const isNumbered = options.every((option) => option === "-n" || option === "--number");
  return { files, spans: [{}], layout: isNumbered ? "numbered" : "other" };
};

const nl: Viewer = (args) => {
  const { options, files } = splitOptions(args, ["-b", "-w", "-s", "-v", "-n", "-i"]);
  // Without -ba, blank lines are not counted, so the numbers are not line numbers.
  const isTrue = options.includes("-ba") && options.every((option) => /^-(?:ba|w\d+)$/.test(option));
  return { files, spans: [{}], layout: isTrue ? "numbered" : "other" };
};

function counted(toSpan: (count: number, sign: string) => Span | undefined): Viewer {
  return (args) => {
    const { options, files } = splitOptions(args, ["-n", "--lines", "-c"]);
    const counts = options.map((option) => /^(?:(?:-n|--lines=)([+-]?)|-)(\d{1,9})$/.exec(option));
    if (counts.includes(null)) return undefined;
    const [, sign = "", count = "10"] = counts.at(-1) ?? [];
    const span = Number(count) > 0 ? toSpan(Number(count), sign) : undefined;
    return span && { files, spans: [span] };
  };
}

function sedSpan(expression: string): Span | undefined {
  if (expression === "p") return {};
  if (expression === "$p") return { lastLines: 1 };
  const [, first, plus, last] = /^([1-9]\d{0,8})(?:,(\+)?(\d{1,9}|\$))?p$/.exec(expression) ?? [];
  if (first === undefined) return undefined;
  const startLine = Number(first);
  if (last === "$") return { startLine };
  return { startLine, endLine: Math.max(startLine, Number(last ?? first) + (plus ? startLine : 0)) };
}

const sed: Viewer = (args) => {
  const { options, files } = splitOptions(args, ["-e", "-ne"]);
  const scripts = options.flatMap((option) => /^-(?:e|ne=)([\s\S]*)/.exec(option)?.[1] ?? []);
  if (!options.every((option) => /^(?:-e|-ne=|-[nEr]+$|--quiet$)/.test(option))) return undefined;
  if (scripts.length === 0) scripts.push(files.shift()?.text ?? "");
  const expressions = scripts
    .flatMap((script) => script.replace(/[ \t]/g, "").split(/[;\n]/))
    .filter(Boolean);
  // With several files, sed counts lines across them.
  if (files.length > 1) return undefined;
  const quitsAt = Number(/^(\d{1,9})q$/.exec(expressions.at(-1) ?? "")?.[1] ?? Number.NaN);
  if (!options.some((option) => /^(?:-[Er]*n|--quiet)/.test(option))) {
    return quitsAt > 0 && expressions.length === 1
      ? { files, spans: [{ startLine: 1, endLine: quitsAt }] }
      : undefined;
  }
  if (quitsAt > 0) expressions.pop();
  const spans = expressions.map(sedSpan);
  if (!spans.every((span) => span !== undefined)) return undefined;
  return spans.some(({ endLine = Number.POSITIVE_INFINITY }) => endLine > quitsAt)
    ? undefined
    : { files, spans };
};

const awk: Viewer = ([script, ...files]) => {
  const [, test = "", action] = /^([^{]*)(\{.*\})?$/.exec(script?.text.replace(/\s/g, "") ?? "") ?? [];
  const between = /^NR>(=?)(\d+)&&NR<(=?)(\d+)$/.exec(test);
  const from = /^NR==(\d+)(?:,NR==(\d+))?$/.exec(test);
  const [startLine, endLine] = between
    ? [Number(between[2]) + (between[1] ? 0 : 1), Number(between[4]) - (between[3] ? 0 : 1)]
    : [Number(from?.[1]), Number(from?.[2] ?? from?.[1])];
  if (!(startLine >= 1 && endLine >= startLine) || files.length > 1) return undefined;
  const view = { files, spans: [{ startLine, endLine }] };
  if (action === undefined || /^\{print(?:\$0)?;?\}$/.test(action)) return view;
  return action.includes("$0") ? { ...view, layout: "other" } : undefined;
};

const bat: Viewer = (args) => {
  const { options, files } = splitOptions(args, [
    "-r",
    "--line-range",
    "-l",
    "--language",
    "--style",
    "--paging",
    "--color",
  ]);
  const ranges = options
    .map((option) => /^(?:-r|--line-range=)(\d*):(\d*)$/.exec(option))
    .filter((range) => range !== null);
  const spans = ranges.map(([, first, last]) => ({
    startLine: Number(first) || 1,
    ...(last && { endLine: Number(last) }),
  }));
  return { files, spans: spans.length > 0 ? spans : [{}], layout: "other" };
};

const pager: Viewer = (args) => ({ files: splitOptions(args).files, spans: [{}], layout: "other" });

const getContent: Viewer = (args) => {
  const { options, files } = splitOptions(args, [
    "-TotalCount",
    "-Head",
    "-First",
    "-Tail",
    "-Last",
    "-Encoding",
  ]);
  const [, option, count] = /-(TotalCount|Head|First|Tail|Last)=(\d+)/.exec(options.join(" ")) ?? [];
  const fromEnd = option === "Tail" || option === "Last";
  const span = fromEnd ? { lastLines: Number(count) } : { startLine: 1, endLine: Number(count) };
  return { files, spans: [option ? span : {}] };
};

/** By program. A viewer gives undefined for a call that prints anything but whole, unchanged lines. */
export const VIEWERS: ReadonlyMap<string, Viewer> = new Map([
  ["cat", cat],
  ["nl", nl],
  ["head", counted((endLine, sign) => (sign === "-" ? undefined : { startLine: 1, endLine }))],
  ["tail", counted((count, sign) => (sign === "+" ? { startLine: count } : { lastLines: count }))],
  ["sed", sed],
  ["awk", awk],
  ["bat", bat],
  ["less", pager],
  ["more", pager],
  ["Get-Content", getContent],
  ["get-content", getContent],
  ["gc", getContent],
]);
