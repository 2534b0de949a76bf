import { posix } from "node:path";
import type { TestCase } from "@firstread/contracts";
import type { Check, Ecosystem } from "../ecosystem.js";
import { type Fields, fieldsOf } from "../fields.js";
import { foldersAbove, pathArgument, relativeTo } from "../paths.js";
import type { Project } from "../project.js";
import { commandLine, escapeRegex } from "../shell.js";

const MANIFESTS = ["pyproject.toml", "setup.cfg", "tox.ini", "setup.py", "pytest.ini", "Pipfile"];
const REQUIREMENTS = ["requirements.txt", "requirements-dev.txt", "requirements-test.txt"];
const ENVIRONMENT_TOOLS = [
  ["uv.lock", "uv"],
  ["poetry.lock", "poetry"],
  ["pdm.lock", "pdm"],
  ["Pipfile", "pipenv"],
] as const;

interface Setup {
  cwd: string;
  words: string[];
  /** For runners that take dotted labels, the folder that the labels start from. */
  labelRoot?: string;
}

function toolsOf(project: Project, folder: string): Fields {
  return fieldsOf(project.manifest(folder, "pyproject.toml").tool);
}

/** The words that run a program inside the project's environment, such as `uv run`. */
function environmentWords(project: Project, path: string): string[] {
  for (const folder of foldersAbove(path)) {
    const tool = ENVIRONMENT_TOOLS.find(([file]) => project.has(folder, file))?.[1];
    if (tool) return [tool, "run"];
    if ("poetry" in toolsOf(project, folder)) return ["poetry", "run"];
  }
  return [];
}

/** The nearest folder with a `runtests.py` that drives Django's runner. */
function runtestsFolder(project: Project, path: string): string | undefined {
  return foldersAbove(path)
    .flatMap((folder) => [folder, posix.join(folder, "tests")])
    .find((folder) =>
      /\bget_runner\b|\bDiscoverRunner\b|\bexecute_from_command_line\b/.test(
        project.read(folder, "runtests.py"),
      ),
    );
}

function findSetup(project: Project, path: string): Setup {
  const root = project.nearest(path, ...MANIFESTS) ?? ".";
  const environment = environmentWords(project, path);
  const python = [...environment, "python"];
  const imports = project.facts(path)?.imports.map(({ specifier }) => specifier.split(".")[0]) ?? [];
  const usesPytest =
    imports.includes("pytest") ||
    project.nearest(path, "conftest.py", "pytest.ini") !== undefined ||
    [...MANIFESTS, ...REQUIREMENTS].some((file) => /\bpytest\b/.test(project.read(root, file)));
  if (!usesPytest) {
    const runtests = runtestsFolder(project, path);
    if (runtests !== undefined) {
      const script = pathArgument(root, posix.join(runtests, "runtests.py"));
      return {
        cwd: root,
        words: [...python, script],
        labelRoot: project.has(runtests, "__init__.py") ? root : runtests,
      };
    }
    const site = project.nearest(path, "manage.py");
    if (site !== undefined && /django/i.test(project.read(site, "manage.py"))) {
      return { cwd: site, words: [...python, "manage.py", "test"], labelRoot: site };
    }
    const hasPlainTests = project.facts(path)?.testCases.some(({ suites }) => suites.length === 0);
    if (imports.includes("unittest") && !hasPlainTests)
      return { cwd: root, words: [...python, "-m", "unittest"], labelRoot: root };
  }
  // Without an installed project, only `python -m` makes the code in the working folder importable.
  return {
    cwd: root,
    words: environment.length > 0 ? [...environment, "pytest"] : [...python, "-m", "pytest"],
  };
}

/** Whether a runner collects a case under the class that defines it, which is not so for a mixin's. */
function isSelectable(source: string, { suites }: TestCase, isPytest: boolean): boolean {
  const [owner] = suites;
  if (owner === undefined) return isPytest;
  const name = escapeRegex(owner);
  if (new RegExp(`^class ${name}\\([^)]*Test`, "m").test(source)) return true;
  return isPytest && owner.startsWith("Test");
}

function isTestFile(project: Project, path: string): boolean {
  return (
    /(?:^|\/)(?:test[^/]*|[^/]*_tests?)\.py$/.test(path) ||
    (path.endsWith(".py") && Boolean(project.facts(path)?.testCases.length))
  );
}

/** pytest, unittest, and Django's `manage.py test` and `runtests.py`. */
export const python: Ecosystem = {
  files: /\.(?:py[ix]?|pxd)$|(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|requirements[\w-]*\.txt)$/,

  runner(project, test) {
    if (!isTestFile(project, test)) return undefined;
    const { cwd, words, labelRoot } = findSetup(project, test);
    const label = (path: string): string =>
      labelRoot === undefined
        ? pathArgument(cwd, path)
        : relativeTo(labelRoot, path)
            .replace(/(?:\/__init__)?\.py$/, "")
            .replaceAll("/", ".");
    const run = (labels: string[]): string =>
      commandLine(words, labels.some((text) => text.startsWith("-")) ? ["--"] : [], labels);
    return {
      cwd,
      group: words.join(" "),
      runFiles: (tests) => run(tests.map(label)),
      runCases(cases) {
        const isPytest = labelRoot === undefined;
        if (!cases.every((entry) => isSelectable(project.read(test), entry, isPytest))) return undefined;
        return run(
          cases.map(({ suites, name }) => [label(test), ...suites, name].join(isPytest ? "::" : ".")),
        );
      },
    };
  },

  allTests(project, path) {
    const root = project.nearest(path, ...MANIFESTS, "manage.py") ?? ".";
    // The package's own tests show which runner it uses.
    const sample = project.files.find(
      (file) =>
        file.role === "test" &&
        /(?:^|\/)test[^/]*\.py$/.test(file.path) &&
        foldersAbove(file.path).includes(root),
    );
    if (!sample) return undefined;
    const { cwd, words } = findSetup(project, sample.path);
    const folder = posix.dirname(sample.path);
    // Discovery descends only into packages.
    const needsStart = words.at(-1) === "unittest" && folder !== cwd && !project.has(folder, "__init__.py");
    return {
      command: commandLine(words, needsStart ? ["discover", "-s", pathArgument(cwd, folder)] : []),
      cwd,
    };
  },

  checks(project, path) {
    const cwd = project.nearest(path, ...MANIFESTS) ?? ".";
    const isDeclared = (tool: string, ...files: string[]): boolean =>
      tool in toolsOf(project, cwd) ||
      new RegExp(`^\\[${tool}[\\].]`, "m").test(project.read(cwd, "setup.cfg")) ||
      files.some((file) => project.has(cwd, file));
    const check = (kind: Check["kind"], ...words: string[]): Check => ({
      kind,
      cwd,
      command: commandLine(environmentWords(project, path), words, pathArgument(cwd, path)),
    });
    const checks: Check[] = [];
    if (!/\.pyi?$/.test(path)) return checks;
    if (isDeclared("mypy", "mypy.ini", ".mypy.ini")) checks.push(check("type check", "mypy"));
    else if (isDeclared("pyright", "pyrightconfig.json")) checks.push(check("type check", "pyright"));
    if (isDeclared("ruff", "ruff.toml", ".ruff.toml"))
      checks.push(check("lint", "ruff", "check", "--no-fix"));
    else if (isDeclared("flake8", ".flake8")) checks.push(check("lint", "flake8"));
    return checks;
  },
};
