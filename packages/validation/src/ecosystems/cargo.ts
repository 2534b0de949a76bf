import { posix } from "node:path";
import type { Ecosystem } from "../ecosystem.js";
import { type Fields, fieldsOf, stringsOf } from "../fields.js";
import { foldersAbove, isInside, relativeTo, stem } from "../paths.js";
import type { Project } from "../project.js";
import { findModule, type RustModule, testFeatures } from "../rust/modules.js";
import { commandLine } from "../shell.js";

interface Crate {
  folder: string;
  manifest: Fields;
  cwd: string;
  /** Selects the crate when the command runs from its workspace's root. */
  selector: string[];
  /** By convention a `full` feature turns on everything that the tests use. */
  features: string[];
}

/** A library, program or integration test, named by its root file relative to the crate. */
interface Target {
  root: string;
  flags: string[];
  features: string[];
}

function findCrate(project: Project, path: string): Crate | undefined {
  const folders = foldersAbove(path).filter((folder) => project.has(folder, "Cargo.toml"));
  const [folder] = folders;
  if (folder === undefined) return undefined;
  const manifest = project.manifest(folder, "Cargo.toml");
  const [name] = stringsOf(fieldsOf(manifest.package).name);
  const features = "full" in fieldsOf(manifest.features) ? ["full"] : [];
  for (const root of folders) {
    const { workspace } = project.manifest(root, "Cargo.toml");
    if (workspace === undefined) continue;
    const member = relativeTo(root, folder);
    const isListed = stringsOf(fieldsOf(workspace).members).some(
      (entry) => entry === member || entry === posix.join(member, "../*"),
    );
    if (isListed && name) return { folder, manifest, features, cwd: root, selector: ["-p", name] };
    break;
  }
  return { folder, manifest, features, cwd: folder, selector: [] };
}

function listTargets(project: Project, { folder, manifest }: Crate, file: string): Target[] {
  const declared = ["test", "lib", "bin"].flatMap((kind) =>
    [manifest[kind] ?? []]
      .flat()
      .map(fieldsOf)
      .map((table): Target => {
        const [name = ""] = stringsOf(table.name);
        const usual = { test: `tests/${name}.rs`, lib: "src/lib.rs" }[kind] ?? "src/main.rs";
        const root = posix.normalize(stringsOf(table.path)[0] ?? usual);
        return {
          root,
          flags: kind === "lib" ? ["--lib"] : option(`--${kind}`, name),
          features: stringsOf(table["required-features"]),
        };
      }),
  );
  const found: [string, string[]][] = [];
  const [, parent, entry] = /^(tests|src\/bin)\/([^/]+?)(?:\.rs$|\/)/.exec(file) ?? [];
  if (entry && (parent !== "tests" || fieldsOf(manifest.package).autotests !== false)) {
    const flags = option(parent === "tests" ? "--test" : "--bin", entry);
    found.push([`${parent}/${entry}.rs`, flags], [`${parent}/${entry}/main.rs`, flags]);
  }
  found.push(["src/lib.rs", ["--lib"]], ["src/main.rs", ["--bins"]]);
  const usual = found.map(([root, flags]) => ({ root, flags, features: [] }));
  return [...declared, ...usual].filter(({ root }) => project.has(folder, root));
}

function option(flag: string, value: string): string[] {
  return value.startsWith("-") ? [`${flag}=${value}`] : [flag, value];
}

/** The target that compiles a file. Its module is unknown when only a macro declares it. */
function findTarget(
  project: Project,
  crate: Crate,
  test: string,
): { target: Target; module?: RustModule } | undefined {
  const file = relativeTo(crate.folder, test);
  const targets = listTargets(project, crate, file);
  const own = targets.find(({ root }) => root === file);
  for (const target of own ? [own] : targets) {
    const module = findModule(project, posix.join(crate.folder, target.root), test);
    if (module) return { target, module };
  }
  const library = targets.find(({ root }) => stem(root) === "lib" && isInside(posix.dirname(root), file));
  return library && { target: library };
}

/** `cargo test`, narrowed to the crate, its target and the module. */
export const cargo: Ecosystem = {
  files: /\.rs$|(?:^|\/)Cargo\.toml$/,

  runner(project, test) {
    const crate = test.endsWith(".rs") ? findCrate(project, test) : undefined;
    const found = crate && findTarget(project, crate, test);
    if (!crate || !found) return undefined;
    const { target, module } = found;
    const source = project.read(test);
    const wordsFor = (names?: readonly string[]): string[] => {
      const gates = [...(module?.features ?? []), ...testFeatures(source, names)];
      const features = [...new Set([...crate.features, ...target.features, ...gates])];
      const enabling = features.length > 0 ? option("--features", features.join(",")) : [];
      return ["cargo", "test", ...crate.selector, ...target.flags, ...enabling];
    };
    const words = wordsFor();
    return {
      cwd: crate.cwd,
      group: words.join(" "),
      runFiles(tests) {
        const filters = tests.map(
          (path) => `${findTarget(project, crate, path)?.module?.path.join("::") ?? ""}::`,
        );
        return commandLine(words, filters.includes("::") ? [] : ["--", ...filters]);
      },
      runCases(cases) {
        if (!module) return undefined;
        // These macros turn one function into a module of cases, which an exact name would miss.
        const exact = /#\[(?:rstest|test_case)\b/.test(source) ? [] : ["--exact"];
        return commandLine(
          wordsFor(cases.flatMap(({ suites, name }) => [...suites, name])),
          "--",
          exact,
          cases.map(({ suites, name }) => [...module.path, ...suites, name].join("::")),
        );
      },
    };
  },

  allTests(project, path) {
    const crate = findCrate(project, path);
    return (
      crate && {
        command: commandLine(
          "cargo",
          "test",
          crate.selector,
          crate.features.flatMap((name) => ["--features", name]),
        ),
        cwd: crate.cwd,
      }
    );
  },

  checks(project, path) {
    const crate = findCrate(project, path);
    if (!crate) return [];
    const manifest = project.manifest(crate.cwd, "Cargo.toml");
    const isDeclared =
      project.nearest(path, "clippy.toml", ".clippy.toml") !== undefined ||
      [manifest, fieldsOf(manifest.workspace)].some(({ lints }) => "clippy" in fieldsOf(lints));
    return isDeclared
      ? [{ kind: "lint", command: commandLine("cargo", "clippy", crate.selector), cwd: crate.cwd }]
      : [];
  },
};
