import { defined } from "../fields.js";
import type { FileRead, ReadFormat } from "../tool-call.js";
import { isSetUp, locate, readSteps, type Step, takesOutput } from "./steps.js";
import { type Span, VIEWERS, type View } from "./viewers.js";

/** The lines that `inner` picks from those that `outer` picked; undefined when that depends on the file's length. */
function narrow(outer: Span, inner: Span): Span | undefined {
  if (Object.keys(inner).length === 0) return outer;
  if (outer.lastLines !== undefined) return undefined;
  const first = outer.startLine ?? 1;
  if (inner.lastLines !== undefined) {
    if (outer.endLine === undefined) return first === 1 ? inner : undefined;
    return { startLine: Math.max(first, outer.endLine - inner.lastLines + 1), endLine: outer.endLine };
  }
  const startLine = first + (inner.startLine ?? 1) - 1;
  const endLine = Math.min(outer.endLine ?? Infinity, first + (inner.endLine ?? Infinity) - 1);
  if (endLine < startLine) return undefined;
  return endLine === Infinity ? { startLine } : { startLine, endLine };
}

/** What is left of a view after it is piped through another. */
function pipe(view: View, filter: View): View | undefined {
  const [outer, ...more] = view.spans;
  const keepsAll = filter.spans.every((span) => Object.keys(span).length === 0);
  if (!outer || filter.files.length > 0) return undefined;
  // Numbers added after lines were left out are not the file's line numbers.
  const isFromTop = more.length === 0 && (outer.startLine ?? 1) === 1 && !outer.lastLines;
  const layout = filter.layout && (view.layout || !isFromTop) ? "other" : (filter.layout ?? view.layout);
  if (keepsAll) return { ...view, layout };
  if (more.length > 0 || view.files.length > 1) return undefined;
  const spans = filter.spans.map((span) => narrow(outer, span));
  // `head -50 | tail -10` shows earlier lines when the file is shorter than 50.
  const isGuess = outer.endLine !== undefined && filter.spans.some((span) => span.lastLines);
  return spans.every((span) => span !== undefined)
    ? { files: view.files, spans, layout: isGuess && !layout ? "other" : layout }
    : undefined;
}

function viewOf({ program, args, redirects }: Step): View | undefined {
  if (redirects.some(({ operator }) => takesOutput(operator))) return undefined;
  const view = VIEWERS.get(program)?.(args);
  const input = redirects.find(({ operator }) => operator === "<");
  return view && input && view.files.length === 0 ? { ...view, files: [input.target] } : view;
}

/** An end too large to count exactly lies beyond any file's; such a start shows nothing. */
function countable({ endLine, ...span }: Span): Span[] {
  if (!Number.isSafeInteger(span.startLine ?? 1)) return [];
  return [Number.isSafeInteger(endLine) ? { ...span, endLine } : span];
}

function pipelineReads([first, ...filters]: Step[], isAlone: boolean): FileRead[] {
  if (!first) return [];
  let view = viewOf(first);
  for (const step of filters) {
    const filter = viewOf(step);
    view = view && filter && pipe(view, filter);
  }
  if (!view) return [];
  const { files, spans, layout = "plain" } = view;
  const isSingle = isAlone && files.length === 1 && spans.length === 1;
  const format: ReadFormat | undefined = isSingle && layout !== "other" ? layout : undefined;
  return files.flatMap((file) => {
    const path = locate(file, first.folder);
    return path === undefined
      ? []
      : spans.flatMap(countable).map((span) => defined({ path, ...span, format }));
  });
}

/** The reads among the steps of one line. */
export function readsOf(steps: Step[]): FileRead[] {
  const pipelines: Step[][] = [];
  steps.forEach((step, position) => {
    if (steps[position - 1]?.next === "|") pipelines.at(-1)?.push(step);
    else pipelines.push([step]);
  });
  const printing = pipelines.filter((pipeline) => !pipeline.every(isSetUp));
  return printing.flatMap((pipeline) => pipelineReads(pipeline, printing.length === 1));
}

/**
 * The files that a shell command prints, with their line ranges: `cat`, `nl`, `sed -n`, `head`, `tail`,
 * `awk` by line number and their pipelines. Output that is filtered or sent to a file is not a read.
 */
export function findShellReads(command: string | readonly string[]): FileRead[] {
  return readsOf(readSteps(command));
}
