/** The roles of files that the project's authors did not write. */
export type Origin = "generated" | "vendored";

const INSTALLED =
  "node_modules|bower_components|jspm_packages|site-packages|\\.venv|\\.pnpm-store|\\.terraform";
const CACHES =
  "__pycache__|\\.(?:next|nuxt|svelte-kit|turbo|parcel-cache|gradle|tox|nox|mypy_cache|pytest_cache|ruff_cache|nyc_output|dart_tool|hg|svn|jj)|[^/]+\\.egg-info";
const INSTALLED_FOLDER = new RegExp(`(?:^|/)(?:${INSTALLED})/`);
const CACHE_FOLDER = new RegExp(`(?:^|/)(?:${CACHES})/`);

const COPIED_FOLDER =
  /(?:^|\/)(?:_vendor|_?vendored|(?:third|3rd)[_-]?party|\.yarn\/(?:releases|plugins|sdks|cache|unplugged))\/|^(?:ios\/|macos\/)?pods\/(?:.*\.(?:h|m|mm|swift|xcconfig)$)/;
// Below these folders, "vendor" is a word of the application's own domain.
const DOMAIN_FOLDER =
  /(?:^|\/)(?:app|api|components|controllers|domain|features|java|kotlin|models|modules|pages|routes|services|views)\/(?!(?:.*\/)?(?:assets|static|public)\/)/;
const VENDOR_FOLDER = /(?:^|\/)vendor\//;

const LOCKFILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|go\.work\.sum|package\.resolved|gradle\.lockfile|\.terraform\.lock\.hcl|\.pnp\.(?:cjs|loader\.mjs))$|\.lockb?$/;
const GENERATED_NAME =
  /\.min\.(?:[cm]?js|css)$|\.(?:[cm]?[jt]s|css)\.map$|\.pb\.(?:go|cc|h|gw\.go)$|_pb2(?:_grpc)?\.pyi?$|_pb\.(?:js|d\.ts)$|\.(?:g|freezed)\.dart$|\.(?:designer|g)\.cs$|\.generated\.\w+$|^zz_generated|\.tsbuildinfo$/;
const GENERATED_PLACE =
  /(?:^|\/)(?:__generated__\/|generated\/|lcov-report\/|htmlcov\/|docs?\/_build\/|(?<!src\/)dist\/.*\.(?:[cm]?js|css|html|d\.[cm]?ts)$)/;

/** The origin of a folder that a tool fills, such as `node_modules`. Takes a lower-case name. */
export function toolFolderOrigin(name: string): Origin | undefined {
  if (INSTALLED_FOLDER.test(`${name}/`)) return "vendored";
  return CACHE_FOLDER.test(`${name}/`) ? "generated" : undefined;
}

/** The origin that a lower-case path shows. Ambiguous names, such as `build` and `deps`, show none. */
export function originOf(path: string, name: string): Origin | undefined {
  if (INSTALLED_FOLDER.test(path) || COPIED_FOLDER.test(path)) return "vendored";
  const vendor = VENDOR_FOLDER.exec(path);
  if (
    vendor &&
    (path.includes("/vendor/github.com/") || !DOMAIN_FOLDER.test(path.slice(0, vendor.index + 1)))
  ) {
    return "vendored";
  }
  const generated =
    LOCKFILE.test(name) || GENERATED_NAME.test(name) || CACHE_FOLDER.test(path) || GENERATED_PLACE.test(path);
  return generated ? "generated" : undefined;
}

/** Whether a tool writes the file, but it is the only place that lists a database's columns. */
export function isSchemaDump(path: string): boolean {
  return /(?:^|\/)db\/(?:\w*schema\.rb|structure\.sql)$/.test(path);
}
