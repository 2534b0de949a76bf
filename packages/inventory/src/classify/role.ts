import type { FileRole } from "@firstread/contracts";
import { isCode } from "./language.js";

const TEST_NAME =
  /\.(?:test|spec|test-d|e2e|cy|e2e-spec)\.\w+$|[_-](?:test|unittest)\.\w+$|_tests\.\w+$|_spec\.(?:rb|lua|js|ts)$|^test_.*\.(?:py|rb|c|cc|cpp|sh|lua|rs)$|^(?:conftest|tests)\.py$|^tests?\.(?:rs|[cm]?[jt]s)$/;
const TEST_CLASS = /[a-z0-9](?:(?:Tests?|IT)\.(?:java|kt|scala|groovy|cs|php|swift)|Tests\.mm?)$/;
const TEST_FOLDER =
  /(?:^|\/)(?:tests|__tests?__|__mocks__|__snapshots__|__fixtures__|testdata|test[_-](?:data|fixtures|suite)|testsuite|e2e|cypress|(?:unit|integration|functional|e2e)[_-]?tests?|tests_\w+|[^/]+\.(?:unit|integration)?tests)\/|^(?:test|testing)\/|(?:^|\/)src\/(?:\w*test|testfixtures)\/(?:java|kotlin|scala|groovy|resources)\//;
/** Xcode's test targets, and Flutter's. */
const TEST_TARGET = /(?:^|\/)(?:\w+Tests\/.*\.(?:swift|mm?|h)|(?:integration_test|test_driver)\/.*\.dart)$/;
/** Pages, views and controllers of an application that is about tests. */
const TESTS_AS_A_SUBJECT =
  /^(?:(?:apps\/[^/]+\/)?(?:src\/)?app\/(?:[^/]+\/)*tests?\/(?:[^/]+\/)*(?:page|route|layout)\.[jt]sx?$|app\/(?:controllers|models|views)\/(?:[^/]+\/)*tests?\/)/;
const SPEC_FOLDER = /(?:^|\/)specs?\//;
const INNER_TEST_FOLDER = /\/test\//;
const WORKSPACE_TEST_FOLDER = /^(?:src|(?:packages|apps|libs|services)\/[^/]+)\/test\//;
const MAIN_SOURCE_SET = /(?:^|\/)src\/main\//;

const DOCS_LANGUAGE = /^(?:markdown|restructuredtext|asciidoc)$/;
const DOCS_NAME =
  /^(?:readme|changelog|changes|history|news|releases?|release[_-]?notes|contributing|authors|contributors|maintainers|licen[cs]e|copying|notice|install|todo|faq)(?:[._-][\w.-]+)?$/;
const DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation|man|changelog|changelog\.d|changes|news|newsfragments)\//;
const DOCS_TEXT = /\.(?:txt|html?|tex|rdoc|org|pod|[1-8])$/;

const SCHEMA_LANGUAGE = /^(?:protobuf|graphql|prisma|thrift|sql)$/;
const SCHEMA_NAME =
  /\.(?:xsd|wsdl|avsc|fbs|capnp)$|(?:^|[._-])schema\.(?:json|ya?ml)$|^(?:openapi|swagger|asyncapi)\b.*\.(?:json|ya?ml)$/;
const MIGRATION =
  /(?:^|\/)(?:migrations?\/(?:versions\/)?v?\d|db\/migrate\/|alembic\/versions\/|db\/schema\.rb$)/;

const CONFIG_LANGUAGE = /^(?:yaml|toml|ini|make|cmake|starlark|nix|hcl|dockerfile)$/;
const CONFIG_NAME =
  /^\.|^(?:go\.(?:mod|work)|pom\.xml|gemfile|rakefile|podfile|pipfile|procfile|justfile|jenkinsfile|vagrantfile|codeowners|manifest\.in|meson\.build|configure\.ac|makefile\.\w+|py\.typed|(?:requirements|constraints)[\w.-]*\.(?:txt|in))$|\.(?:gradle|gradle\.kts|gemspec|[cf]sproj|vbproj|vcx?proj|sln|props|targets|neon|xml\.dist)$/;
const TOOL_CONFIG =
  /\.(?:config|conf|workspace)\.[cm]?[jt]s$|^(?:setup|noxfile)\.py$|^(?:gulp|grunt)file\.js$/;
const JSON_CONFIG =
  /^(?:package|composer|deno|turbo|nx|lerna|biome|angular|manifest|renovate|vercel|firstread|jsr)\.|config|settings/;
const DATA_FOLDER = /(?:^|\/)(?:locales?|i18n|translations|fixtures)\//;

function isTest(path: string, lower: string, name: string, language: string): boolean {
  if (MAIN_SOURCE_SET.test(lower) && !TEST_FOLDER.test(lower)) return false;
  if (TESTS_AS_A_SUBJECT.test(lower) && !TEST_NAME.test(name)) return false;
  if (TEST_FOLDER.test(lower) || TEST_TARGET.test(path) || /\.(?:bats|tftest\.hcl)$/.test(name)) return true;
  if (isCode(language) && (TEST_NAME.test(name) || TEST_CLASS.test(path))) return true;
  if (name.endsWith(".snap") || name.endsWith(".feature")) return true;
  // Elsewhere, a folder of this name holds specifications.
  if (SPEC_FOLDER.test(lower) && (language === "ruby" || (lower.startsWith("spec/") && isCode(language)))) {
    return true;
  }
  if (!INNER_TEST_FOLDER.test(lower)) return false;
  // A Python library's `test` subpackage is shipped to its users.
  return language !== "python" || WORKSPACE_TEST_FOLDER.test(lower);
}

function isConfig(path: string, name: string, language: string): boolean {
  if (CONFIG_NAME.test(name)) return true;
  if (TOOL_CONFIG.test(name)) {
    // Deeper inside a package, `setup.py` and `app.config.ts` are part of the program.
    return name.endsWith(".py") ? path === name : !/(?:^|\/)(?:src|lib)\//.test(path);
  }
  if (DATA_FOLDER.test(path)) return false;
  if (language === "json" || language === "xml") {
    return path === name || path.startsWith(".") || JSON_CONFIG.test(name);
  }
  return CONFIG_LANGUAGE.test(language) || /(?:^|\/)requirements\/[^/]+\.txt$/.test(path);
}

/** What a file is for, supposing that the project wrote it and that it holds no credentials. */
export function ordinaryRole(path: string, language: string): FileRole {
  const lower = path.toLowerCase();
  const name = lower.slice(lower.lastIndexOf("/") + 1);
  const prose = DOCS_LANGUAGE.test(language);
  if (DOCS_NAME.test(name) && (prose || language === "text")) return "docs";
  if (
    DOCS_FOLDER.test(lower) &&
    (prose || DOCS_TEXT.test(name)) &&
    !/^(?:tests?\/|.*requirements)/.test(lower)
  ) {
    return "docs";
  }
  if (isTest(path, lower, name, language)) return "test";
  if (prose) return "docs";
  if (SCHEMA_LANGUAGE.test(language) || SCHEMA_NAME.test(name) || MIGRATION.test(lower)) return "schema";
  if (isConfig(lower, name, language)) return "config";
  return isCode(language) || (/(?:^|\/)(?:bin|ci|exe|scripts?)\//.test(lower) && !name.includes("."))
    ? "source"
    : "other";
}
