// Every word that a command's summary may hold. Lists are strings, which cost nothing until they are searched.
import type { CommandClass } from "@firstread/contracts";

/** Whether a space-separated list holds the word. */
export function isListed(list: string, word: string): boolean {
  return !word.includes(" ") && ` ${list} `.includes(` ${word} `);
}

/** The class of each known program, unless its subcommand says more. */
export const PROGRAMS: Record<CommandClass, string> = {
  test: "pytest py.test unittest tox nox nosetests jest vitest mocha ava tap jasmine karma playwright cypress rspec phpunit pest ctest gotestsum bats runtests.py",
  lint: "eslint biome oxlint stylelint ruff flake8 pylint bandit golangci-lint staticcheck rubocop shellcheck clang-tidy phpstan psalm phpcs ktlint detekt pre-commit markdownlint yamllint hadolint actionlint",
  format:
    "prettier black isort yapf autopep8 gofmt gofumpt goimports rustfmt clang-format php-cs-fixer dprint shfmt",
  typecheck: "tsc vue-tsc tsgo svelte-check mypy pyright basedpyright ty flow",
  build:
    "make gmake cmake ninja meson bazel msbuild xcodebuild gcc g++ clang clang++ rustc javac webpack rollup esbuild tsup vite",
  install: "",
  vcs: "git gh glab hg jj svn",
  search: "grep egrep rg ag ack find fd ls tree ast-grep",
  read: "cat nl head tail less more bat Get-Content",
  edit: "rm mv cp touch mkdir tee patch apply_patch chmod ln",
  run: "node python python2 python3 ruby php java perl tsx ts-node bash sh zsh",
  other:
    "npm pnpm yarn bun deno npx pnpx bunx turbo nx lerna next changeset pip pip3 pipx uv uvx poetry pipenv pdm hatch conda cargo rustup go mvn mvnw gradle gradlew sbt dotnet " +
    "bundle gem rake rails composer mix swift dart flutter just task mise apt apt-get brew docker docker-compose podman kubectl helm terraform " +
    "manage.py django-admin coverage sed awk echo printf pwd wc sort uniq cut tr diff jq xargs which sleep kill curl wget ssh scp tar psql mysql sqlite3 firstread",
};

/** Programs whose first argument is a script, a target or a subcommand. */
export const WITH_SUBCOMMANDS =
  "npm pnpm yarn bun deno turbo nx lerna next vite changeset pip pip3 pipx uv poetry pipenv pdm hatch conda cargo rustup go mvn mvnw gradle gradlew sbt dotnet " +
  "bundle gem rake rails composer mix swift dart flutter make gmake bazel just task mise apt apt-get brew docker docker-compose podman kubectl helm terraform " +
  "git gh glab hg jj svn ruff biome playwright manage.py django-admin firstread";

/** Programs with which `run NAME` runs a script of the project. */
export const SCRIPT_RUNNERS = "npm pnpm yarn bun turbo nx lerna composer mise";

/** Ways to start another program: a launcher alone, or with the word that follows it. */
export const LAUNCHERS =
  "npx pnpx bunx uvx npm:exec pnpm:exec pnpm:dlx yarn:exec yarn:dlx bun:x uv:run poetry:run pipenv:run pipx:run pdm:run bundle:exec";

/** Options that come before a subcommand and take a value. */
export const VALUED_OPTIONS =
  "-C -c -F -p -pl -w --filter --prefix --dir --cwd --workspace --package --project --directory --with --python --extra --group --manifest-path --git-dir --repo";

/** The words of subcommands and script names, by the class that they imply. Earlier classes win. */
export const WORDS: [CommandClass, string][] = [
  ["typecheck", "typecheck types type tsc mypy"],
  ["lint", "lint clippy vet eslint checkstyle"],
  ["format", "format fmt prettier spotless"],
  ["test", "test tests spec e2e unit integration coverage nextest verify"],
  ["lint", "check"],
  ["build", "build compile assemble package bundle"],
  ["install", "install i add ci sync get update upgrade remove uninstall require restore"],
  ["run", "run start dev serve watch preview exec"],
  [
    "other",
    "all fix clean docs generate gen codegen migrate makemigrations db seed bench release publish deploy version init new audit validate setup pip mod tidy lock " +
      "status diff log show commit push pull fetch merge rebase reset checkout switch branch stash tag clone apply revert cherry pick blame grep rm mv worktree config ls files " +
      "pr issue compose up down delete destroy plan pack search related rules index",
  ],
];

/** Operands that rules talk about, besides the words of subcommands. */
export const OPERANDS =
  ". main master develop origin upstream import export dump drop create edit list view close comment review prune stop restart login sql query production";

/** The switches worth keeping. */
export const FLAGS =
  "--force --force-with-lease --no-verify --hard --amend --global --fix --check --write --no-gpg-sign";
