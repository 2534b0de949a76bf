import type { Command } from "../command.js";
import { format } from "./options.js";

/** Evidence from outside the index. */
export const SIGNAL_COMMANDS = [
  {
    name: "graph import",
    operands: "FILE",
    summary: "Add precise edges from a SCIP index or a JSON edge list",
    description:
      'An edge list is {"edges": [{"from": "src/a.ts", "to": "src/b.ts"}]}, where the first file uses the ' +
      "second. A file's edges count until it is edited.",
    options: {
      name: { value: "NAME", summary: "The overlay to make or replace (default: the file's path)" },
      format,
    },
    examples: ["graph import index.scip"],
  },
  {
    name: "graph list",
    summary: "List the imported overlays, and how current each is",
    options: { format },
  },
  {
    name: "graph remove",
    operands: "NAME",
    summary: "Forget an imported overlay",
    options: { format },
  },
  {
    name: "embeddings warm",
    summary: "Download the embedding model and embed this repository, for --semantic",
    description:
      "Needs @firstread/embeddings and onnxruntime-node. It uses the network, and goes on where an " +
      "interrupted run stopped. Embeddings have not improved the ranking of real tasks; they are for tasks " +
      "whose words are not in the code.",
    options: {
      model: {
        value: "NAME|FOLDER",
        summary: "The ONNX model (default: the last one, else Xenova/all-MiniLM-L6-v2)",
      },
      format,
    },
  },
] as const satisfies Command[];
