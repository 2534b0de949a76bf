import { posix } from "node:path";
import satisfies from "spdx-satisfies";
import type { Manifest } from "./packages.js";

const PERMISSIVE = [
  "MIT",
  "ISC",
  "BSD-2-Clause",
  "BSD-3-Clause",
  "0BSD",
  "Apache-2.0",
  "Zlib",
  "BlueOak-1.0.0",
  "PSF-2.0",
  "Python-2.0",
];
const NOTICES = "dist/THIRD-PARTY-NOTICES.txt";
const GRANT = /Permission is hereby granted|Apache License\s+Version 2\.0/;
const REQUIRED = ["package.json", "README.md", "LICENSE"];
const ALLOWED = [
  /^(?:CHANGELOG\.md|firstread(?:\.checks)?\.schema\.json|python\/firstread_\w+\.py)$/,
  /^dist\/trainer\/\w+\.py$/,
  /^dist\/[\w-]+\.(?:js|cjs|mjs|d\.ts)$/,
  /^dist\/grammars\/[\w-]+\.(?:wasm|mjs|NOTICE)$/,
  /^dist\/matcher\/(?:worker\.mjs|[\w-]+\.(?:wasm|NOTICE)|THIRD-PARTY-NOTICES\.txt)$/,
  /^dist\/labels\/[\w/.-]+\.jsonl$/,
];
/** The bundler ends a chunk's name with a hash. */
const CHUNK = /^dist\/(.+-[\w-]{8})\.(?:js|d\.ts)$/;

/** Whether code under this SPDX expression may be shipped with ours. */
export function isPermissive(licence: string): boolean {
  try {
    return satisfies(licence, PERMISSIVE);
  } catch {
    return false;
  }
}

function manifestProblems({ scripts = {}, dependencies = {}, bin, version }: Manifest): string[] {
  return [
    ...Object.keys(scripts).flatMap((name) =>
      /^(?:pre|post)?install$/.test(name) ? `has the script ${name}` : [],
    ),
    ...Object.entries(dependencies).flatMap(([name, range]) => {
      if (bin) return `depends on ${name}, but a program must be self-contained`;
      if (name.startsWith("@firstread/") && range !== version)
        return `needs ${name}@${range}, not exactly ${version}`;
      return /^[\^~]?\d/.test(range) ? [] : `takes ${name} from ${range}`;
    }),
  ];
}

function licenceProblems(texts: Map<string, string>, isProgram: boolean): string[] {
  const bundled = [...(texts.get(NOTICES) ?? "").matchAll(/^==== (\S+) \((.*)\) ====$/gm)];
  const unlicensed = [...texts.keys()].filter((path) => {
    const licence = path
      .replace("_", "-")
      .replace("-tsx", "-typescript")
      .replace(/\.wasm$/, ".NOTICE");
    // A notice for several grammars names each.
    const covers = ([other, text]: [string, string]): boolean =>
      other.endsWith(".NOTICE") &&
      (other === licence || text.includes(posix.basename(path))) &&
      GRANT.test(text);
    return path.endsWith(".wasm") && ![...texts].some(covers);
  });
  return [
    ...(isProgram && bundled.length === 0 ? [`lists no bundled code in ${NOTICES}`] : []),
    ...bundled.flatMap(([, name, licence = ""]) =>
      isPermissive(licence) ? [] : `bundles ${name}, under ${licence}`,
    ),
    ...unlicensed.map((path) => `has no MIT or Apache licence beside ${path}`),
  ];
}

/** What is wrong with a tarball, given each file's text by path and the folder that it was built in. */
export function auditContents(texts: Map<string, string>, checkout: string): string[] {
  const manifest: Manifest = JSON.parse(texts.get("package.json") ?? "{}");
  const isUsed = (path: string, chunk: string): boolean =>
    [...texts].some(([other, text]) => other !== path && text.includes(`/${chunk}.js`));
  return [
    ...REQUIRED.flatMap((path) => (texts.has(path) ? [] : `lacks ${path}`)),
    ...[...texts].flatMap(([path, text]) => {
      if (![...REQUIRED, NOTICES].includes(path) && !ALLOWED.some((kind) => kind.test(path)))
        return `holds ${path}, which is no kind of file that we ship`;
      if (text.includes(checkout)) return `names the checkout's folder in ${path}`;
      // A program's bundler also writes chunks for dynamic imports in code that it then drops.
      const chunk = !manifest.bin && path.match(CHUNK)?.[1];
      const isEntry = texts.get("package.json")?.includes(path);
      return chunk && !isEntry && !isUsed(path, chunk) ? `holds ${path}, which nothing loads` : [];
    }),
    ...manifestProblems(manifest),
    ...licenceProblems(texts, manifest.bin !== undefined),
  ];
}
