import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const INSTALLED_PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeFor(folder: string): string {
  const { name, version, license, licenses, author } = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim());
  const id = license ?? licenses?.[0]?.type;
  const credit = `By ${author?.name ?? author ?? `the authors of ${name}`}, under https://spdx.org/licenses/${id}.html`;
  return `==== ${name}@${version} (${id}) ====\n\n${texts.join("\n\n") || credit}\n`;
}

/** Writes the licence of every installed package that has code in the bundle, which minifying strips. A later build of the same program adds to them. */
export const notices: Plugin = {
  name: "notices",
  setup({ onEnd, initialOptions: { outdir = "dist" } }) {
    onEnd(({ metafile }) => {
      if (!metafile) return;
      const folders = Object.values(metafile.outputs)
        .flatMap(({ inputs }) => Object.entries(inputs))
        .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 && path.match(INSTALLED_PACKAGE)) || []);
      const file = join(outdir, "THIRD-PARTY-NOTICES.txt");
      const earlier = existsSync(file) ? readFileSync(file, "utf8").split(/\n(?===== \S+@)/) : [];
      const texts = new Set([...earlier, ...[...new Set(folders)].map(noticeFor)]);
      mkdirSync(outdir, { recursive: true });
      writeFileSync(file, [...texts].sort().join("\n"));
    });
  },
};
