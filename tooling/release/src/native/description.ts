/** The one description from which every native package is made. */
export interface Description {
  name: string;
  title: string;
  version: string;
  license: string;
  keywords: string[];
  author: { name: string };
  /** At most 100 characters, which is the MCP registry's limit. */
  summary: string;
  /** When an agent should turn to it. */
  occasion: string;
  /** The program, from a package's top. */
  entry: string;
}

/** Describes the command that has this manifest. */
export function describeCommand(
  manifest: Pick<Description, "name" | "version" | "license" | "keywords"> & { description: string },
): Description {
  const { name, version, license, keywords, description } = manifest;
  return {
    name,
    title: "Firstread",
    version,
    license,
    keywords,
    author: { name: "The Firstread project" },
    summary: description,
    occasion:
      "Use it at the start of a coding task, before searching, and after an edit to find the tests to run.",
    entry: "dist/firstread.js",
  };
}
