import { type FileId, listAt, type PackedLists } from "@firstread/contracts";
import { byPath, folders } from "../match/by-path.js";
import { baseName, folderOf, moduleName } from "../match/corpus.js";
import { foldName } from "../text/tokenize.js";
import { type Leader, pathOf, type SpreadSignal, Tally } from "./shared.js";

/** Spreads the leaders' probability along edges. A hub, at either end, passes on and receives less. */
export function tallyEdges(
  forward: PackedLists,
  backward: PackedLists,
  leaders: readonly Leader[],
): Tally<FileId> {
  const tally = new Tally<FileId>();
  for (const { file, probability } of leaders) {
    const neighbors = listAt(forward, file);
    for (const neighbor of neighbors) {
      const degrees =
        neighbors.length * ((backward.offsets[neighbor + 1] ?? 0) - (backward.offsets[neighbor] ?? 0));
      tally.add(neighbor, probability / degrees ** 0.25, file);
    }
  }
  return tally;
}

/** A test's module name without its test affixes: the name of what it tests. */
export const testedNames = byPath((path) => {
  const name = moduleName(path).replace(
    /^(?:unit)?tests?[_-]|^Test(?=[A-Z])|[_-](?:tests?|specs?)$|(?:Tests?|Spec|IT)$/,
    "",
  );
  return foldName(
    /^(?:tests?|specs?)?$/.test(name) ? moduleName(folderOf(path)).replace(/[_-]tests?$/, "") : name,
  );
});

const bareNames = byPath((path) => baseName(path).replace(/\.[^.]*$/, ""));

/** Files that the leaders import, are imported by, or share a name with. */
export const importSignal: SpreadSignal = ({ index }, leads) => {
  const { imports, importedBy } = index.graph;
  const imported = tallyEdges(imports, importedBy, leads.files);
  const importing = tallyEdges(importedBy, imports, leads.files);
  const [nameOf, folderAt] = [bareNames(index), folders(index)];
  const namesakes = leads.files.map((leader) => ({
    ...leader,
    name: nameOf(leader.file),
    folder: folderAt(leader.file),
  }));
  return [
    {
      name: "import.imported",
      value: (file) => Math.sqrt(imported.sum(file)),
      explain: imported.explain((leader) => `imported by ${pathOf(index, leader)}`),
    },
    {
      name: "import.importing",
      value: (file) => Math.sqrt(importing.sum(file)),
      explain: importing.explain((leader) => `imports ${pathOf(index, leader)}`),
    },
    {
      name: "sibling.folder",
      value(file) {
        const own = folderAt(file);
        return namesakes.reduce(
          (sum, leader) => sum + (leader.file !== file && leader.folder === own ? leader.probability : 0),
          0,
        );
      },
    },
    {
      name: "sibling.name",
      value(file) {
        const own = nameOf(file);
        return namesakes.reduce(
          (sum, leader) => sum + (leader.file !== file && leader.name === own ? leader.probability : 0),
          0,
        );
      },
    },
  ];
};

/** Files that the best-matching tests import or are named after. */
export const testLinkSignal: SpreadSignal = ({ index, corpus }, leads) => {
  const imported = tallyEdges(index.graph.imports, index.graph.importedBy, leads.tests);
  const named = new Tally<FileId>();
  for (const { file: test, probability } of leads.tests) {
    const files = corpus.filesNamed(testedNames(index)(test)).filter((file) => corpus.isSource[file]);
    for (const file of files) named.add(file, probability / Math.sqrt(files.length), test);
  }
  const describe = (test: FileId): string => `tested by matching ${pathOf(index, test)}`;
  return [
    {
      name: "test_link.named",
      value: (file) => Math.sqrt(named.sum(file)),
      explain: named.explain(describe),
    },
    {
      name: "test_link.imported",
      value: (file) => Math.sqrt(imported.sum(file)),
      explain: imported.explain(describe),
    },
  ];
};
