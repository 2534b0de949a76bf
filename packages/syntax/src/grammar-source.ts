import { fileURLToPath } from "node:url";
import { dialectOf, normalize } from "./extractor.js";
import { LANGUAGES } from "./languages/table.js";
import { assetUrl } from "./runtime.js";

/** A text as its grammar takes it, line for line, and that grammar's WASM file. Undefined for a language with no parser. */
export function grammarSource(
  text: string,
  language: string,
): { grammar: string; file: string; source: string } | undefined {
  const support = LANGUAGES.get(language);
  if (!support) return undefined;
  const plain = normalize(text);
  const { grammar, prepare, isFragment } = dialectOf(support, plain);
  if (!grammar || isFragment) return undefined;
  const file = fileURLToPath(assetUrl(`tree-sitter-${grammar}.wasm`));
  return { grammar, file, source: `${prepare?.(plain) ?? plain}\n` };
}
