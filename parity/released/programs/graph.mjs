import { buildFileGraph, findNeighbors } from "@firstread/graph";

const imports = { "src/cart.ts": ["./tax.js"], "src/tax.ts": [] };
const paths = Object.keys(imports).sort();
const tree = {
  files: paths.map((path) => ({ path, role: "source", language: "typescript", package: ".", hash: path })),
  fileId: (path) => (paths.includes(path) ? paths.indexOf(path) : undefined),
  readText: () => "",
  facts: (file) => ({
    imports: imports[paths[file]].map((specifier) => ({ specifier, names: [], kind: "import", line: 1 })),
    symbols: [],
    references: [],
    testCases: [],
    hasSyntaxErrors: false,
  }),
};

const graph = await buildFileGraph(tree);
for (const { file, relation } of findNeighbors(tree, graph, [tree.fileId("src/cart.ts")], 5))
  console.log(relation, paths[file]); // imports src/tax.ts
