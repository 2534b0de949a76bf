import type { Overview } from "@firstread/compiler";
import type { Listing } from "@firstread/report";
import { type Line, renderFitted, section } from "./layout.js";
import type { Resource } from "./resource.js";

const PATHS_SHOWN = 6;

function somePaths(paths: string[]): Line {
  const more = paths.length > PATHS_SHOWN ? [`and ${paths.length - PATHS_SHOWN} more`] : [];
  return [...paths.slice(0, PATHS_SHOWN).map((literal) => ({ literal })), ...more];
}

function shares(title: string, list: Overview["languages"]): Listing["sections"][number] {
  return section(
    title,
    list.map(({ name, files }) => [{ literal: name }, { aside: String(files) }]),
  );
}

function centralSection(files: Overview["centralFiles"]): Listing["sections"][number] {
  const lines = files.map(({ path, importers }) => [
    { literal: path },
    { aside: `imported by ${importers}` },
  ]);
  return section("Central files", lines);
}

/** The repository's size and make-up. */
export const summary: Resource = {
  name: "summary",
  description: "The repository at a glance: its languages, packages and central files.",
  prefix: "firstread://repo/summary",
  mimeType: "text/markdown",
  async read(_address, request) {
    const { files, languages, roles, packages, centralFiles, diagnostics } = await request.repo.overview(
      request.call,
    );
    return renderFitted(
      { languages, roles, packages, centralFiles, diagnostics },
      (shown) => ({
        summary: [
          [{ literal: request.repo.root }, `has ${files} indexed ${files === 1 ? "file" : "files"}.`],
        ],
        sections: [
          shares("Files by language", shown.languages),
          shares("Files by role", shown.roles),
          shares("Files by package", shown.packages),
          centralSection(shown.centralFiles),
        ],
      }),
      request,
    );
  },
};

/** Which tests import which source. */
export const testMap: Resource = {
  name: "test-map",
  description: "Each source file that a test imports, and those tests. Add ?under=FOLDER for one part.",
  prefix: "firstread://repo/test-map",
  mimeType: "text/markdown",
  async read({ query }, request) {
    const { testMap: all, diagnostics } = await request.repo.overview(request.call);
    const folder = query.get("under")?.replace(/^\.(?:\/|$)|\/$/g, "");
    const files = all.filter(({ path }) => !folder || `${path}/`.startsWith(`${folder}/`));
    return renderFitted(
      { files, diagnostics },
      (shown) => ({
        summary: [
          [
            "Direct imports only. A file that is not listed may still be tested; related_tests looks further.",
          ],
        ],
        sections: [
          section(
            "Source and its tests",
            shown.files.map(({ path, tests }) => [{ literal: path }, "by", ...somePaths(tests)]),
          ),
        ],
      }),
      request,
    );
  },
};

/** The shape of the import graph. */
export const dependencyGraph: Resource = {
  name: "dependency-graph",
  description: "How the code depends on itself: central files, dependencies between packages, and cycles.",
  prefix: "firstread://repo/dependency-graph",
  mimeType: "text/markdown",
  async read(_address, request) {
    const { centralFiles, packageDependencies, cycles, diagnostics } = await request.repo.overview(
      request.call,
    );
    return renderFitted(
      { centralFiles, packageDependencies, cycles, diagnostics },
      (shown) => ({
        summary: [
          ["Imports outside tests, up to 20 entries in each list. The tool related gives one file's own."],
        ],
        sections: [
          centralSection(shown.centralFiles),
          section(
            "Between packages",
            shown.packageDependencies.map(({ from, to, imports }) => [
              { literal: from },
              "imports",
              { literal: to },
              { aside: String(imports) },
            ]),
          ),
          section("Cycles", shown.cycles.map(somePaths)),
        ],
      }),
      request,
    );
  },
};
