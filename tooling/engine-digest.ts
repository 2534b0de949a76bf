import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

/** A build runs in its package's folder, two levels below the workspace. */
const PACKAGES = "../../packages";

/** The resident and all that it depends on. Turbo builds its users again whenever one of them changes. */
function engineFolders(): string[] {
  const folders = new Set([`${PACKAGES}/resident`]);
  for (const folder of folders) {
    const { dependencies = {} } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    for (const name of Object.keys(dependencies))
      if (name.startsWith("@firstread/")) folders.add(name.replace("@firstread", PACKAGES));
  }
  return [...folders].sort();
}

/** Two programs answer for each other only if the code that answers is the same. */
export function engineDigest(): string {
  const hash = createHash("sha256");
  for (const folder of engineFolders()) {
    const sources = readdirSync(`${folder}/src`, { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.test)\.(?:ts|json)$/.test(name))
      .sort();
    for (const name of ["../package.json", ...sources]) hash.update(readFileSync(`${folder}/src/${name}`));
  }
  return hash.digest("hex").slice(0, 16);
}
