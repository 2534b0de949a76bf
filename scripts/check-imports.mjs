// Holds the "May import" column of the package table in docs/architecture.md, and forbids import circles.
// An import of types counts, as does a dynamic one. The one argument is the workspace to check; ours by default.
import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { findCircles } from "./circles.mjs";
import { root as ownRoot, packageFolders, sourceFiles } from "./workspace.mjs";

const root = resolve(process.argv[2] ?? ownRoot);

/**
 * @param {string} folder
 * @returns {{ file: string, specifier: string }[]} The imports of a package's source, without its tests.
 */
function importsOf(folder) {
  return sourceFiles(join(folder, "src"))
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .flatMap((file) =>
      ts
        .preProcessFile(readFileSync(file, "utf8"))
        .importedFiles.map(({ fileName }) => ({ file, specifier: fileName })),
    );
}

/**
 * @param {string[]} folders
 * @returns {string[]} One line for each circle of files or of packages.
 */
function findImportCircles(folders) {
  /** @type {Map<string, string[]>} */
  const edges = new Map();
  /** @type {(from: string, to: string) => unknown} */
  const link = (from, to) => edges.set(from, [...(edges.get(from) ?? []), to]);
  for (const folder of folders) {
    for (const { file, specifier } of importsOf(folder)) {
      const target = resolve(dirname(file), specifier).replace(/\.js$/, ".ts");
      if (specifier.startsWith(".")) link(relative(root, file), relative(root, target));
      else if (specifier.startsWith("@firstread/"))
        link(`@firstread/${basename(folder)}`, specifier.split("/", 2).join("/"));
    }
  }
  return findCircles(edges).map((circle) => `Import circle: ${circle.join(" -> ")}`);
}

/** @returns {Map<string, Set<string>>} Each package's allowed imports, as the docs state them. */
function readImportTable() {
  const rows = readFileSync(join(root, "docs", "architecture.md"), "utf8").matchAll(
    /^\| `(?:packages|apps)\/([a-z]+)` +\|[^|]*\|([^|]*)\|/gm,
  );
  return new Map([...rows].map(([, name = "", allowed = ""]) => [name, new Set(allowed.match(/[a-z]+/g))]));
}

/**
 * @param {string} folder
 * @param {Set<string>} allowed
 * @returns {string[]} One line for each import that the package may not make.
 */
function findViolations(folder, allowed) {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // Apps are bundled, so their dependencies are development ones.
  const isApp = basename(dirname(folder)) === "apps";
  const declared = new Set(
    Object.keys({
      ...manifest.dependencies,
      ...manifest.peerDependencies,
      ...(isApp && manifest.devDependencies),
    }),
  );

  /** @type {(file: string, specifier: string) => string | undefined} */
  const judge = (file, specifier) => {
    if (specifier.startsWith("node:")) return undefined;
    if (specifier.startsWith(".")) {
      return resolve(dirname(file), specifier).startsWith(folder + sep)
        ? undefined
        : "lies outside the package";
    }
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    if (name.startsWith("@firstread/") && !allowed.has(name.slice("@firstread/".length))) {
      return "the table in docs/architecture.md does not allow";
    }
    // A thread that is built as one file with all that it imports needs nothing installed.
    const isBundled =
      /matcher[\\/](?:worker|ast-grep\.d)\.ts$/.test(file) && name in manifest.devDependencies;
    return declared.has(name) || isBundled ? undefined : "its package.json does not declare";
  };

  return importsOf(folder).flatMap(({ file, specifier }) => {
    const problem = judge(file, specifier);
    return problem ? [`${relative(root, file)} imports ${specifier}, which ${problem}`] : [];
  });
}

const table = readImportTable();
const folders = packageFolders(root);
const violations = folders.flatMap((folder) => {
  const allowed = table.get(basename(folder));
  return allowed
    ? findViolations(folder, allowed)
    : [`${relative(root, folder)} has no row in docs/architecture.md`];
});
violations.push(...findImportCircles(folders));
for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${folders.length} packages: ${violations.length} violations.`);
process.exit(violations.length === 0 ? 0 : 1);
