import { posix } from "node:path";
import type { RepoIndex, ValidationCommand } from "@firstread/contracts";
import { isAside } from "./stack.js";

/** A file, what it must hold, and the command that then starts the program from the file's folder. */
const STARTERS: [name: string, sign: RegExp, command: string][] = [
  ["bin/dev", /./, "bin/dev"],
  ["bin/rails", /./, "bin/rails server"],
  ["manage.py", /django/i, "python manage.py runserver"],
  ["artisan", /./, "php artisan serve"],
  ["mix.exs", /:phoenix\b/, "mix phx.server"],
  ["lib/main.dart", /\bmain\(/, "flutter run"],
  ["src/main.rs", /\bfn main\b/, "cargo run"],
  ["main.go", /^package main\b/m, "go run ."],
  ["pom.xml", /spring-boot-maven-plugin/, "mvn spring-boot:run"],
  ["compose.yaml", /^services:/m, "docker compose up"],
  ["docker-compose.yml", /^services:/m, "docker compose up"],
];
const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const MAX_DEPTH = 2;

function scriptIn(index: RepoIndex, cwd: string, manifest: string): string | undefined {
  const scripts = /"scripts"\s*:\s*\{[\s\S]*?\n\s*\}|"scripts".*/.exec(manifest)?.[0] ?? "";
  const name = ["dev", "start"].find((each) => scripts.includes(`"${each}"`));
  const isLocked = (lockfile: string): boolean =>
    index.skipped.some(({ path }) => path === lockfile || path === posix.join(cwd, lockfile));
  const manager = Object.entries(LOCKFILES).find(([lockfile]) => isLocked(lockfile))?.[1] ?? "npm";
  return name && `${manager} run ${name}`;
}

/** The commands that start the programs at or near the root, one for each folder and outermost first. */
export function findRunCommands(index: RepoIndex): ValidationCommand[] {
  const found = new Map<string, string>();
  const rows: typeof STARTERS = [
    ...STARTERS.slice(0, -2),
    ["package.json", /"scripts"/, ""],
    ...STARTERS.slice(-2),
  ];
  for (const [name, sign, known] of rows) {
    index.files.forEach(({ path, role }, file) => {
      if (role === "test" || !`/${path}`.endsWith(`/${name}`) || isAside(path)) return;
      const cwd = path.slice(0, -name.length - 1) || ".";
      const text = found.has(cwd) || cwd.split("/").length > MAX_DEPTH ? "" : (index.readText(file) ?? "");
      const command = sign.test(text) ? known || scriptIn(index, cwd, text) : undefined;
      if (command) found.set(cwd, command);
    });
  }
  const depth = (cwd: string): number => (cwd === "." ? 0 : cwd.split("/").length);
  return [...found]
    .sort(([a], [b]) => depth(a) - depth(b))
    .map(([cwd, command]) => ({ command, cwd, reason: "Runs it" }));
}
