/** Builds a look-up from space-separated keys. */
function invert(table: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(table).flatMap(([value, keys]) => keys.split(" ").map((key) => [key, value] as const)),
  );
}

const PROGRAMMING = {
  typescript: "ts mts cts",
  tsx: "tsx",
  javascript: "js mjs cjs jsx",
  python: "py pyi pyw ipynb",
  cython: "pyx pxd pxi",
  go: "go",
  rust: "rs",
  java: "java",
  kotlin: "kt kts",
  c: "c h",
  cpp: "cc cpp cxx c++ hh hpp hxx h++ ipp inl tpp cu cuh",
  csharp: "cs csx",
  ruby: "rb rake gemspec ru",
  php: "php phtml",
  vue: "vue",
  svelte: "svelte",
  astro: "astro",
  swift: "swift",
  "objective-c": "m mm",
  scala: "scala sc",
  groovy: "groovy gradle",
  clojure: "clj cljs cljc",
  dart: "dart",
  elixir: "ex exs",
  erlang: "erl hrl",
  haskell: "hs",
  ocaml: "ml mli",
  fsharp: "fs fsx",
  "visual-basic": "vb",
  lua: "lua",
  perl: "pl pm",
  r: "r",
  julia: "jl",
  zig: "zig",
  nim: "nim",
  elm: "elm",
  lisp: "el lisp scm rkt",
  fortran: "f f90 f95",
  assembly: "s asm",
  solidity: "sol",
  coffeescript: "coffee",
  tcl: "tcl",
  shell: "sh bash zsh fish bats",
  powershell: "ps1 psm1",
  batch: "bat cmd",
  grammar: "y l g4 pegjs pest",
  shader: "glsl hlsl wgsl vert frag",
  terraform: "tf",
  sql: "sql",
  html: "html htm",
  css: "css scss sass less styl",
  template:
    "erb haml slim ejs hbs mustache pug njk jinja jinja2 j2 twig liquid tmpl tpl cshtml razor jsp heex leex eex gohtml gotmpl",
};

const DATA = {
  markdown: "md markdown mdx mdc",
  restructuredtext: "rst",
  asciidoc: "adoc asciidoc",
  json: "json jsonc json5 arb",
  yaml: "yaml yml",
  toml: "toml",
  ini: "ini cfg conf properties",
  xml: "xml xsd wsdl csproj fsproj vbproj props targets plist",
  protobuf: "proto",
  graphql: "graphql gql graphqls",
  prisma: "prisma",
  thrift: "thrift",
  make: "mk mak",
  cmake: "cmake",
  starlark: "bzl bazel",
  nix: "nix",
  hcl: "hcl",
  dockerfile: "dockerfile",
  gettext: "po pot",
  svg: "svg",
  csv: "csv tsv",
};

const BY_NAME = {
  ruby: "gemfile rakefile guardfile podfile vagrantfile brewfile",
  groovy: "jenkinsfile",
  make: "makefile gnumakefile",
  cmake: "cmakelists.txt",
  dockerfile: "dockerfile containerfile",
};

const BINARY_EXTENSION =
  /\.(?:png|jpe?g|gif|webp|avif|heic|bmp|ico|icns|tiff?|psd|pdf|docx?|xlsx?|pptx?|od[tsp]|zip|gz|tgz|bz2|xz|zst|lzma|7z|rar|tar|jar|war|aar|whl|egg|apk|dmg|iso|exe|dll|so|dylib|a|o|rlib|class|py[co]|wasm|node|mo|ttf|otf|eot|woff2?|mp[34]|m4a|wav|ogg|flac|avi|mov|mkv|webm|sqlite3?|npy|npz|parquet|onnx|safetensors)$|^\.ds_store$/;

let byExtension: Map<string, string> | undefined;
let byName: Map<string, string> | undefined;

/** The language of a file with this lower-case name; `text` when it is not known. */
export function languageOf(name: string): string {
  byExtension ??= invert({ ...PROGRAMMING, ...DATA });
  byName ??= invert(BY_NAME);
  if (name.endsWith(".blade.php")) return "template";
  const dot = name.lastIndexOf(".");
  const known = byName.get(name) ?? (dot > 0 ? byExtension.get(name.slice(dot + 1)) : undefined);
  return known ?? (name.startsWith("dockerfile.") ? "dockerfile" : "text");
}

/** Whether files of this language are code rather than prose, settings or data. */
export function isCode(language: string): boolean {
  return Object.hasOwn(PROGRAMMING, language);
}

/** Whether this lower-case name alone shows that the file is not text. */
export function hasBinaryName(name: string): boolean {
  return BINARY_EXTENSION.test(name);
}
