import type { FileFacts, FileId } from "@firstread/contracts";
import { append, once } from "../collections.js";
import type { Layout } from "./layout.js";
import { differs, type Resolver } from "./resolver.js";

/** A language in which a name is known throughout a project, with no import that leads to its file. */
interface GlobalNames {
  languages: readonly string[];
  declared(facts: FileFacts, path: string): string[];
  used(facts: FileFacts, path: string): string[];
}

/** A name that more files than this declare is a convention of the language, and leads to none of them. */
const MAX_NAMESAKES = 4;

/** Links each used name to the nearest file that declares it. */
export function createGlobalResolver(layout: Layout, system: GlobalNames): Resolver {
  const { tree, pathOf } = layout;
  const everyFile = (): FileId[] => system.languages.flatMap((language) => layout.filesIn(language));
  const isTest = (file: FileId): boolean => tree.files[file]?.role === "test";
  const declarations = once(() => {
    const files = new Map<string, FileId[]>();
    for (const file of everyFile()) {
      const facts = tree.facts(file);
      for (const name of new Set(facts && system.declared(facts, pathOf(file)))) append(files, name, file);
    }
    return files;
  });
  return {
    linkImport() {},
    linkUses(file, facts, link) {
      for (const name of new Set(system.used(facts, pathOf(file)))) {
        const files = (declarations().get(name) ?? []).filter((other) => isTest(file) || !isTest(other));
        if (files.length <= MAX_NAMESAKES && !files.includes(file)) link(layout.nearest(file, files));
      }
    },
    affectedBy: (edit) =>
      differs(edit, (facts) => system.declared(facts, pathOf(edit.file)).sort()) ? everyFile() : [],
  };
}
