import { type FileGraph, type FileId, listAt, type SourceTree } from "@firstread/contracts";
import { DefinitionFinder } from "../definitions.js";
import { nameOf } from "../paths.js";

/** The fixtures of a `conftest.py` that use the target, by themselves or through one another. */
function fixturesUsing(finder: DefinitionFinder, conftest: FileId, target: FileId): Set<string> {
  const { keys = [], symbols = [], references = [] } = finder.facts(conftest) ?? {};
  const functionAt = (line: number) =>
    symbols.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const fixtures = keys.filter(({ space }) => space === "fixture");
  const using = new Set(
    references
      .filter((reference) => finder.find(conftest, reference).some(({ file }) => file === target))
      .map(({ line }) => functionAt(line)),
  );
  const names = new Set<string>();
  for (const symbol of using) {
    const own = fixtures.find(
      ({ declares, line }) => declares && symbol && functionAt(line) === symbol,
    )?.name;
    if (own === undefined) continue;
    names.add(own);
    for (const { name, declares, line } of fixtures)
      if (!declares && name === own) using.add(functionAt(line));
  }
  return names;
}

/** The tests that take a pytest fixture which is built from the target, with the file of that fixture. */
export function findFixtureUsers(
  tree: SourceTree,
  graph: FileGraph,
  target: FileId,
): { file: FileId; via: FileId }[] {
  const finder = new DefinitionFinder(tree, graph);
  return [...listAt(graph.importedBy, target)]
    .filter((via) => nameOf(tree.files[via]?.path ?? "") === "conftest.py")
    .flatMap((via) => {
      const names = fixturesUsing(finder, via, target);
      const takesOne = (file: FileId): boolean =>
        tree.facts(file)?.keys?.some(({ space, name }) => space === "fixture" && names.has(name)) ?? false;
      const users = names.size > 0 ? [...listAt(graph.importedBy, via)].filter(takesOne) : [];
      return users.map((file) => ({ file, via }));
    });
}
