import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSemanticSearch } from "@firstread/embeddings";

const texts = { "src/mail.js": "sendInvoice(order)", "src/media.js": "resizeImage(upload)" };
const paths = Object.keys(texts);
const tree = {
  files: paths.map((path) => ({ path, role: "source", hash: texts[path] })),
  facts: () => undefined,
  readText: (file) => texts[paths[file]],
};

// A toy that needs no download. Leave `embedder` out to use the ONNX model.
const topics = [/invoice|bill/i, /image|photo/i];
const embedder = { id: "toy", embed: async (text) => topics.map((topic) => Number(topic.test(text))) };

const search = openSemanticSearch({ vectorsFolder: mkdtempSync(join(tmpdir(), "vectors-")), embedder });
await search.warm(tree);
const [best] = await search.matchFiles(tree, "Photos are blurry");
console.log(paths[best.file]); // src/media.js
await search.close();
