import type { Node } from "web-tree-sitter";
import type { Collector } from "../collector.js";

/** The annotations that make a method a test in JUnit, TestNG and kotlin.test. */
export const TEST_ANNOTATION =
  /@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b/;

/** Records `import a.b.C` as the name `C` of `a.b`; a static import's specifier is thus its class. */
export function readImport(node: Node, file: Collector): void {
  file.mute(node);
  const written = file.textOf(node).replaceAll("`", "");
  const [, path = "", alias] = /^import\s+(?:static\s+)?([^\s;]+)(?:\s+as\s+(\w+))?/.exec(written) ?? [];
  const dot = path.lastIndexOf(".");
  if (dot < 0) file.addImport(node, { specifier: path });
  else
    file.addImport(node, {
      specifier: path.slice(0, dot),
      names: [{ name: path.slice(dot + 1), ...(alias && { alias }) }],
    });
}

/** Records the file's package. */
export function readPackage(node: Node, file: Collector): void {
  file.mute(node);
  file.facts.namespace = file.textOf(node.namedChildren.find((child) => child.type.endsWith("identifier")));
}
