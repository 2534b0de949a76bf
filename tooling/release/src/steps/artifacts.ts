import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { writeFiles } from "@firstread/testing";
import { addressOf } from "../options.js";
import { OUTPUT, PACKAGES, type Package, packageNamed } from "../packages.js";
import { run } from "../run.js";

function describe({ name, version, tarball }: Package) {
  const bytes = readFileSync(tarball);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  return { name, version, file: basename(tarball), bytes: bytes.length, sha256 };
}

/** A Ruby string literal, in which `#` starts no interpolation. */
const ruby = (text: string): string => JSON.stringify(text).replaceAll("#", "\\#");

function formula(cli: Package): string {
  const { file, sha256 } = describe(cli);
  return `class Firstread < Formula
  desc "Tells a coding agent what to read first in a repository"
  url ${ruby(addressOf(file, OUTPUT))}
  sha256 ${ruby(sha256)}
  license ${ruby(cli.license)}

  depends_on "node"

  def install
    system "npm", "install", *std_npm_args
    bin.install_symlink libexec.glob("bin/*")
    generate_completions_from_executable(bin/"firstread", "completions")
  end

  test do
    (testpath/"shop/tax.py").write "def compute_tax(amount):\\n    return amount\\n"
    assert_match "tax.py", shell_output("#{bin}/firstread plan compute_tax --repo shop")
  end
end
`;
}

/** Writes the files that go with the tarballs. */
export async function check(): Promise<void> {
  const cli = packageNamed("firstread");
  const packages = PACKAGES.map(describe);
  const commit = await run(["git", "rev-parse", "HEAD"]);
  const dirty = (await run(["git", "status", "--porcelain"])) !== "";
  writeFiles(OUTPUT, {
    SHA256SUMS: packages.map(({ sha256, file }) => `${sha256}  ${file}\n`).join(""),
    "manifest.json": `${JSON.stringify({ schemaVersion: 1, version: cli.version, commit, dirty, packages }, null, 2)}\n`,
    "firstread.rb": formula(cli),
  });
}
