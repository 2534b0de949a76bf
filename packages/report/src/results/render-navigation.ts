import {
  type OutlineEntry,
  type OutlineResult,
  type ReferenceSite,
  type ReferencesResult,
  type RepoSummary,
  refuseUnknownOptions,
} from "@firstread/contracts";
import type { Item, Listing, RenderOptions, Section, Span } from "../listing/listing.js";
import { listingText, RENDER_OPTIONS } from "../listing/render-listing.js";
import { commandItem, counted, emptySummary, lineSpan, warningsSection } from "./parts.js";

/** Uses in two lists, since a match by name alone needs a second look. */
export function referenceSections(references: readonly ReferenceSite[], title: string): Section[] {
  const itemsOf = (resolved: boolean): Item[] =>
    references
      .filter((reference) => reference.resolved === resolved)
      .map(({ path, line, kind, snippet }) => ({
        line: [{ literal: `${path}:${line}` }, { aside: snippet ? `${kind}: ${snippet}` : kind }],
      }));
  return [
    { title, items: itemsOf(true) },
    { title: "Matched by name alone", items: itemsOf(false) },
  ];
}

/** Renders one page of a name's uses. */
export function renderReferences(result: ReferencesResult, options?: RenderOptions): string {
  refuseUnknownOptions("renderReferences", options, RENDER_OPTIONS);
  const { name, total, offset, references, diagnostics } = result;
  const end = offset + references.length;
  const page = references.length < total ? [`These are ${offset + 1} to ${end}.`] : [];
  const next = end < total ? [`For more, use the offset ${end}.`] : [];
  const notes = diagnostics.flatMap(({ code, message }) =>
    code === "files_not_searched" ? [[message]] : [],
  );
  const found: Span[][] = [[{ literal: name }, `is on ${counted(total, "line")}.`, ...page, ...next]];
  const summary = total > 0 ? found : emptySummary(diagnostics, [["Found no use of", { literal: name }]]);
  const sections = [...referenceSections(references, "Resolved"), warningsSection(diagnostics)];
  return listingText({ summary: [...summary, ...notes], sections }, options);
}

/** A definition's lines and signature, with its container, which the signature seldom shows. */
export function outlineItem(entry: OutlineEntry): Item {
  const container = entry.name.slice(0, Math.max(0, entry.name.lastIndexOf(".")));
  return {
    line: [
      lineSpan(entry),
      { literal: entry.signature || entry.name },
      { aside: container && `in ${container}` },
    ],
  };
}

/** Renders what a file defines. */
export function renderOutline(result: OutlineResult, options?: RenderOptions): string {
  refuseUnknownOptions("renderOutline", options, RENDER_OPTIONS);
  const sections: Section[] = [
    { title: "Definitions", items: result.symbols.map(outlineItem) },
    {
      title: "Routes",
      items: result.routes.map(({ route, line }) => ({ line: [`${line}`, { literal: route }] })),
    },
    { title: "Tests", items: result.tests.map((test) => ({ line: [lineSpan(test), test.name] })) },
  ];
  const verdict = sections.some(({ items }) => items.length > 0)
    ? `(${result.language})`
    : "defines nothing.";
  const summary = [[{ literal: result.path }, verdict]];
  return listingText({ summary, sections: [...sections, warningsSection(result.diagnostics)] }, options);
}

/** An overview without its warnings, for a plan to hold too. */
export function summaryListing(result: RepoSummary): Listing {
  const { omitted, description, stack } = result;
  const sized = ({ path, files }: { path: string; files: number }): Item => ({
    line: [{ literal: path }, { aside: counted(files, "file") }],
  });
  const languages = result.languages.map(({ name, files }) => `${name} ${files}`).join(", ");
  return {
    summary: [
      ...(description ? [[description]] : []),
      [
        `${counted(result.files, "file")}.${languages && ` Source: ${languages}${omitted.languages > 0 ? " and more" : ""}.`}`,
      ],
      ...(stack.length > 0 ? [[`Built with ${stack.join(", ")}.`]] : []),
    ],
    sections: [
      {
        title: "Packages",
        items: result.packages.length > 1 ? result.packages.map(sized) : [],
        omitted: omitted.packages,
      },
      { title: "Source folders", items: result.folders.map(sized), omitted: omitted.folders },
      {
        title: "Entry points",
        items: result.entryPoints.map((literal) => ({ line: [{ literal }] })),
        omitted: omitted.entryPoints,
      },
      {
        title: "Routes",
        items: result.routes.map(({ route, path, line }) => ({
          line: [{ literal: route }, { aside: `${path}:${line}` }],
        })),
        omitted: omitted.routes,
      },
      {
        title: "Models",
        items: result.models.map(({ name, path }) => ({ line: [{ literal: name }, { aside: path }] })),
        omitted: omitted.models,
      },
      {
        title: "Run and test",
        items: result.commands.map((command) => commandItem(command, false)),
        omitted: omitted.commands,
      },
    ],
  };
}

/** Renders what a repository is. */
export function renderSummary(result: RepoSummary, options?: RenderOptions): string {
  refuseUnknownOptions("renderSummary", options, RENDER_OPTIONS);
  const { summary, sections } = summaryListing(result);
  return listingText({ summary, sections: [...sections, warningsSection(result.diagnostics)] }, options);
}
