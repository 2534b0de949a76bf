import {
  type ChangedFile,
  type ContextCandidate,
  type DiffResult,
  type FoundTest,
  type ReferenceSite,
  type RelatedResult,
  type RelatedTestsResult,
  type SearchResult,
  type SymbolLocation,
  type ValidationCommand,
  warnOfUnknownOptions,
} from "@firstread/contracts";
import type { Item, RenderOptions, Section, Span } from "../listing/listing.js";
import { listingText, RENDER_OPTIONS } from "../listing/render-listing.js";
import {
  because,
  candidateItem,
  commandItem,
  counted,
  emptySummary,
  lineSpan,
  testItem,
  warningsSection,
} from "./parts.js";
import { outlineItem, referenceSections } from "./render-navigation.js";

function symbolLine(symbol: SymbolLocation): Span[] {
  return [{ literal: `${symbol.path}:${lineSpan(symbol)}` }, { aside: `${symbol.kind} ${symbol.name}` }];
}

function snippetLines(snippet: string | undefined): Span[][] {
  return snippet ? [[{ literal: snippet }]] : [];
}

function testSection(tests: FoundTest[], omitted: number): Section {
  const items = tests.map((test): Item => {
    const { line, details } = testItem(test);
    return { line: test.indirect ? line.toSpliced(1, 0, "(indirect)") : line, details };
  });
  return { title: "Related tests", items, omitted };
}

function commandSection(commands: ValidationCommand[]): Section {
  return { title: "Validate", items: commands.map((command) => commandItem(command)) };
}

/** Gives up to three names, and counts any more. */
function nameFew(names: string[], omitted = 0): Span[] {
  const more = Math.max(0, names.length - 3) + omitted;
  const named = names.slice(0, 3).map((name) => ({ literal: name }));
  return more > 0 ? [...named, `and ${counted(more, "other")}`] : named;
}

/** Renders what a search found. */
export function renderSearch(result: SearchResult, options?: RenderOptions): string {
  warnOfUnknownOptions("renderSearch", options, RENDER_OPTIONS);
  const files = result.files.map(({ path, line, reasons, snippet }) => ({
    line: [{ literal: line ? `${path}:${line}` : path }, because(reasons)],
    details: snippetLines(snippet),
  }));
  const symbols = result.symbols.map((match) => ({
    line: symbolLine(match),
    details: snippetLines(match.snippet),
  }));
  const nothing = "Nothing matches. Try other words, or a name as the code spells it.";
  const sections = [
    { title: "Definitions", items: symbols, omitted: result.omitted.symbols },
    { title: "Files", items: files, omitted: result.omitted.files },
    warningsSection(result.diagnostics),
  ];
  const summary: Span[][] = files.length + symbols.length === 0 ? [[nothing]] : [];
  if (result.didYouMean) summary.push([`Did you mean ${result.didYouMean}?`]);
  return listingText({ summary, sections }, options);
}

/** Renders what surrounds some files or definitions. */
export function renderRelated(result: RelatedResult, options?: RenderOptions): string {
  warnOfUnknownOptions("renderRelated", options, RENDER_OPTIONS);
  const { omitted } = result;
  const locate = (symbol: SymbolLocation) => ({ line: symbolLine(symbol) });
  const callers = result.callers.map(({ path, line, name }) => ({
    line: [{ literal: `${path}:${line}` }, { aside: name ? `in ${name}` : "" }],
  }));
  // With one file to start from, an import's reason would only repeat the heading.
  const link = (file: ContextCandidate) =>
    candidateItem(
      result.paths.length + omitted.paths > 1 || file.reasons[0]?.signal === "key"
        ? file
        : { ...file, reasons: [] },
    );
  const isSymbol = result.definitions.length > 0;
  const { references = [], total = 0, outline = [] } = result;
  const isListed = ({ path, line, kind }: ReferenceSite): boolean =>
    kind === "definition" || result.callers.some((caller) => caller.path === path && caller.line === line);
  const found: Section[] = [
    { title: "Defines", items: outline.map(outlineItem), omitted: omitted.outline },
    { title: "Called from", items: callers, omitted: omitted.callers },
    ...referenceSections(
      references.filter((reference) => !isListed(reference)),
      "Other uses",
    ),
    { title: "Calls", items: result.callees.map(locate), omitted: omitted.callees },
    {
      title: isSymbol ? "Its file imports" : "Imports",
      items: result.imports.map(link),
      omitted: omitted.imports,
    },
    {
      title: isSymbol ? "Its file is imported by" : "Imported by",
      items: result.importedBy.map(link),
      omitted: omitted.importedBy,
    },
    testSection(result.tests, omitted.tests),
    {
      title: "Often changed together",
      items: result.coChanges.map(candidateItem),
      omitted: omitted.coChanges,
    },
  ];
  const opening = found.slice(1).some(({ items }) => items.length > 0)
    ? "Related to"
    : "Found nothing related to";
  const names = new Set(result.definitions.map(({ name }) => name));
  const subject = isSymbol ? nameFew([...names]) : nameFew(result.paths, omitted.paths);
  const summary =
    result.paths.length > 0
      ? [opening, ...subject]
      : total > 0
        ? ["Nothing defines this name, but it is used."]
        : ["No indexed file has uncommitted changes, so there is nothing to start from."];
  const definitions = {
    title: "Defined at",
    items: result.definitions.map(locate),
    omitted: omitted.definitions,
  };
  const next = total - (omitted.references ?? 0);
  // The other lists are the same on every page.
  const lists = next > references.length ? referenceSections(references, "Uses") : [definitions, ...found];
  const sections = [...lists, warningsSection(result.diagnostics)];
  const paging =
    next < total
      ? [[`The name is on ${counted(total, "line")}. For more of them, use the offset ${next}.`]]
      : [];
  return listingText({ summary: [summary, ...paging], sections }, options);
}

/** Renders the tests for some files. */
export function renderRelatedTests(result: RelatedTestsResult, options?: RenderOptions): string {
  warnOfUnknownOptions("renderRelatedTests", options, RENDER_OPTIONS);
  const nothing = [
    ["Found no test for", ...nameFew(result.paths)],
    ["A test may still reach this code in a way that imports, names and history do not show."],
  ];
  const sections = [
    testSection(result.tests, result.omitted.tests),
    commandSection(result.commands),
    warningsSection(result.diagnostics),
  ];
  return listingText({ summary: result.tests.length === 0 ? nothing : [], sections }, options);
}

function changeItem(change: ChangedFile): Item {
  const { path, status, previousPath, addedLines, removedLines, symbols } = change;
  const size = addedLines || removedLines ? `, +${addedLines ?? 0} -${removedLines ?? 0}` : "";
  const names = symbols.map((symbol) => `${symbol.name}:${lineSpan(symbol)}`).join(", ");
  const origin = previousPath === undefined ? [] : ["from", { literal: previousPath }];
  return {
    line: [{ literal: path }, `(${status}${size})`, ...origin],
    details: names ? [[{ aside: names }]] : [],
  };
}

/** Renders the uncommitted changes. */
export function renderDiff(result: DiffResult, options?: RenderOptions): string {
  warnOfUnknownOptions("renderDiff", options, RENDER_OPTIONS);
  const sections = [
    { title: "Changed files", items: result.changes.map(changeItem), omitted: result.omitted.changes },
    testSection(result.tests, result.omitted.tests),
    commandSection(result.commands),
    warningsSection(result.diagnostics),
  ];
  const summary =
    result.changes.length === 0 ? emptySummary(result.diagnostics, [["Found no uncommitted changes."]]) : [];
  return listingText({ summary, sections }, options);
}
