import type { TaskType } from "@firstread/contracts";

/** Something that comes with a kind of task, whatever the task is about. */
export interface Duty {
  /** Completes "about ...". */
  name: string;
  text: RegExp;
  heading?: RegExp;
  /** Matches a command line that sees to it. */
  command?: RegExp;
  /** How much it bears on each kind of task. */
  weights: Partial<Record<TaskType, number>>;
  /** Whether it still holds when no code changes. */
  isForAnyFile?: boolean;
  /** One rule about it is mostly enough, so each further one counts for less. */
  isMetOnce?: boolean;
}

/** A field that a rule may be confined to. Such a rule counts only when the task or its files are in that field. */
export interface Field {
  name: string;
  words: RegExp;
  files?: RegExp;
  /** Its words have other meanings too, so it ties a rule to a task but confines none. */
  isLoose?: boolean;
}

const changing = (weight: number): Duty["weights"] => ({
  bug_fix: weight,
  feature: weight,
  refactor: weight,
  test: weight,
  review: weight * 0.8,
});

/** The duties that rules are sorted into. */
export const DUTIES: Duty[] = [
  {
    name: "how code is written",
    text: /\b(?:imports?|exports?|types?|typing|annotations?|functions?|methods?|variables?|class(?:es)?|comments?|docstrings?|naming|indent\w*|semicolons?|quotes|exceptions?|error handling|errors|logg(?:ing|er)|async|constants?|immutab\w+|\w+case|line length|source|style|idiom\w*|codebase|abstractions?|helpers?)\b|\b(?:use|using|prefer|avoid|never|no|call) `[^`]+`|代码|类型|注释|命名/i,
    heading:
      /\b(?:style|conventions?|standards?|quality|coding|naming|idioms?|pitfalls|gotchas|mistakes|patterns|practices|principles|errors?|exceptions|logging|types|typing|imports|comments|(?:general|development|code) guidelines|philosophy)\b|规范/i,
    weights: { ...changing(0.52), test: 0.38, review: 0.6 },
  },
  {
    name: "writing tests",
    text: /\b(?:tests?|specs?|testing|coverage|fixtures?|mocks?|assertions?|snapshots?)\b|测试/i,
    heading: /\b(?:tests?|specs?|testing)\b|测试/i,
    weights: { bug_fix: 0.45, feature: 0.45, refactor: 0.25, test: 0.66, review: 0.4 },
  },
  {
    name: "adding tests",
    text: /\b(?:add|writ|includ|updat|cover|requir|need|ha(?:s|ve)|accompan|provid)\w*(?: [\w/-]+){0,4} (?:tests?|specs?)\b(?! project| suite)|\bbe (?:tested|covered)\b|\btests (?:are|is) (?:required|necessary|mandatory)/i,
    weights: { bug_fix: 0.68, feature: 0.68, refactor: 0.25, test: 0.6, review: 0.4 },
    isMetOnce: true,
  },
  {
    name: "running the tests",
    text: /\b(?:run|launch|execute)\b.{0,60}\b(?:tests?|specs?|pytest|rspec)\b|\btests (?:\w+ ){0,2}pass|\bpass\w* (?:\w+ ){0,2}tests\b/i,
    command: /\b(?:\w*tests?|r?spec|jest|tox|phpunit)\b/,
    heading: /\brun(?:ning)? (?:the )?tests\b/i,
    weights: changing(0.62),
    isMetOnce: true,
  },
  {
    name: "checking a change",
    text: /\b(?:run|launch|execute)\b.{0,60}\b(?:\w*lint\w*|format\w*|fmt|\w*checks?|pre-commit|tsc|vet|clippy)\b|^(?:\w+ )?(?:format|lint)\w*\b.{0,40}`/i,
    command:
      /\b(?:\w*lint|\w*fmt|format|\w*check|qa|fix|verify|pre-commit|tsc|vet|clippy|ruff|d?mypy|prettier|black|rubocop|biome)\b/,
    heading: /\b(?:lint(?:ing|ers)?\b(?! rules?)|\w+ checks|verif\w+|formatting)\b/i,
    weights: changing(0.64),
    isForAnyFile: true,
    isMetOnce: true,
  },
  {
    name: "what to run before handing in",
    text: /(?:\b(?:run|pass|check|test|lint|format|verify)|`).{0,80}\bbefore (?:you |every |each |all |any |an? )?(?:commit|submit|push|finish|open|merg|publish)|^\W*always (?:run|launch|test|validate)\b|\bafter (?:making |any |every |each )+(?:code )?(?:change|edit)/i,
    heading:
      /\bbefore (?:you )?(?:commit|submit|push|finish)|\b(?:checklist|finishing|definition of done)\b/i,
    weights: changing(0.7),
    isForAnyFile: true,
    isMetOnce: true,
  },
  {
    name: "the changelog",
    text: /\b(?:change ?log|changesets?|release[ -]notes?|news (?:fragment|entry)|what['’]?s[ -]new|(?:changes|news|newsfragments)\/)/i,
    heading: /\b(?:change ?logs?|changesets?|release notes)\b/i,
    weights: { bug_fix: 0.68, feature: 0.68, refactor: 0.15, review: 0.3 },
    isMetOnce: true,
  },
  {
    name: "which files to edit",
    text: /\b(?:not|never|n['’]t)\b.{0,24}\b(?:edit|modif|touch)|\b(?:auto[- ]?generated|(?:generated|compiled) (?:files?|code))\b/i,
    weights: changing(0.45),
    isForAnyFile: true,
  },
  {
    name: "keeping docs current",
    text: /\b(?:update|add|write|keep)\b.{0,40}\b(?:docs|documentation|readme)\b|(?:^|[:,] )document\b|\b(?:has|needs?|add|create)\b.{0,24}\b(?:page|docs?\/)|\bbe documented\b/i,
    weights: { feature: 0.62, bug_fix: 0.2, review: 0.3 },
    isMetOnce: true,
  },
  {
    name: "fixing bugs",
    text: /\b(?:bug ?fix(?:es)?|bugs?|regression tests?|root cause|reproduc\w+)\b/i,
    weights: { bug_fix: 0.65 },
  },
  {
    name: "adding features",
    text: /\bnew (?:features?|behaviou?r|functionality|code)\b|\bpublic (?:apis?|methods?|functions?)\b|^(?:(?:every|each|all) )?new \w+/i,
    weights: { feature: 0.6 },
  },
  {
    name: "refactoring",
    text: /\brefactor\w*|\bbackwards?[ -]compat\w+|\bbreaking changes?\b/i,
    weights: { refactor: 0.6, feature: 0.25 },
  },
  {
    name: "reviewing",
    text: /\breview(?:s|ing)?\b/i,
    heading: /\breview/i,
    weights: { review: 0.65 },
    isForAnyFile: true,
  },
  {
    name: "the project's tools",
    text: /\b(?:use|prefer)\b.{0,12}\b(?:pnpm|yarn|npm|bun|uv|poetry)\b/i,
    weights: changing(0.4),
    isForAnyFile: true,
  },
  {
    name: "the design",
    text: /\b(?:architecture|layers?|entry points?)\b/i,
    heading: /\b(?:architecture|structure|overview|layout)\b/i,
    weights: { explain: 0.4 },
    isForAnyFile: true,
  },
];

/** The fields that rules are sorted into. */
export const FIELDS: Field[] = [
  { name: "releases", words: /\b(?:releas(?:e|es|ing)(?![ -]notes?)|publish(?!ing a p)\w*|backport\w*)\b/i },
  {
    name: "deployment",
    words: /\b(?:deploy\w*|docker\w*|kubernetes|k8s|terraform|helm|staging)\b/i,
    files: /docker|deploy|\.tf$|helm|k8s/i,
  },
  {
    name: "CI",
    words: /\bCI\b|\b[Gg]it[Hh]ub [Aa]ctions\b|\b[Ww]orkflow files?\b/,
    files: /^\.github\/workflows|gitlab-ci|^\.ci/,
  },
  {
    name: "databases",
    words: /\b(?:databases?|db|migrations?|orm|prisma|transactions?|persistence|sqlc|sqlalchemy)\b/i,
    files: /migrat|(?:^|\/)db[/.]|prisma/i,
  },
  {
    name: "the user interface",
    words: /\b(?:ui|s?css|tailwind|react|stylesheets?|accessibility|a11y|front-?end|buttons?|colou?rs?)\b/i,
    files: /\.(?:[jt]sx|vue|svelte|astro|s?css|less|html|erb|haml|slim|heex|twig|hbs|blade\.php)$/,
  },
  {
    name: "security",
    words:
      /\b(?:secur\w+|secrets?|credentials?|passwords?|auth(?:n|z|enticat\w+|oriz\w+)?|log[ -]?in|vulnerab\w+|xss|csrf|api keys?)\b/i,
    files: /auth(?!or)|secur|crypt/i,
  },
  {
    name: "performance",
    words:
      /\b(?:perf|performance|benchmark\w*|slow\w*|faster|speed|latency|profil(?:e|ing|er)|optimi[sz]\w+|allocations?)\b/i,
    files: /bench/i,
  },
  { name: "concurrency", words: /\b(?:concurren\w+|threads?|goroutines?|mutex\w*|deadlocks?|races?)\b/i },
  {
    name: "translations",
    words: /\b(?:i18n|l10n|translat\w+|locales?|locali[sz]\w+)\b/i,
    files: /i18n|locale|\.po$/i,
  },
  {
    name: "dependencies",
    words: /\b(?:dependenc(?:y|ies)|lock ?files?|upgrad\w+|bump)\b/i,
    files: /(?:^|\/)(?:package\.json|go\.mod|Cargo\.toml|requirements[^/]*\.txt|pyproject\.toml|Gemfile)$/,
  },
  {
    name: "setting up",
    words:
      /\b(?:set ?up|install\w*|clone|prerequisites?|virtual ?env\w*|fork|IDEs?|eclipse|intellij|vs ?code)\b/i,
  },
  {
    name: "commits and pull requests",
    words:
      /\b(?:pull requests?|PRs?|commits|commit (?:messages?|style|titles?)|git commit|branch names?|github|sign(?:ed)?[ -]off|rebase|force[ -]push)\b/i,
  },
  {
    name: "documentation",
    words: /\b(?:docs|documentation|readme|sphinx|tutorials?)\b/i,
    files: /(?:^|\/)docs?\/|\.(?:mdx?|rst|adoc)$/i,
  },
  {
    name: "the HTTP API",
    words: /\b(?:endpoints?|routes?|handlers?|controllers?|middlewares?|REST|HTTP|status codes?)\b/i,
    files: /(?:^|\/)(?:handlers?|routes?|controllers?|middlewares?)\/|\.(?:api|proto|graphql)$/i,
    isLoose: true,
  },
  {
    name: "SQL",
    words: /\bSQL\b|\bschema changes\b/i,
    files: /migrat.*\.sql$|queries\/.*\.sql$/i,
    isLoose: true,
  },
  {
    name: "settings",
    words: /\b(?:config\w*|settings?|options?|flags?|environment variables?)\b/i,
    isLoose: true,
  },
  { name: "failures", words: /\b(?:errors?|exceptions?|panics?|crash\w*)\b/i, isLoose: true },
  { name: "platforms", words: /\b(?:windows|macos|cross-platform|CRLF|path separators?)\b/i, isLoose: true },
  {
    name: "compatibility",
    words: /\b(?:deprecat\w+|breaking|backwards?[ -]compat\w+|renam\w+)\b/i,
    isLoose: true,
  },
];
