import { renderChecksDraft } from "@firstread/report";
import { fitResult } from "./reply/fit.js";
import type { Request } from "./session.js";

const STEPS = `Turn this project's rules into checks in firstread.checks.yml, at the repository's root. Change no other file.

1. Start from the draft below. Read each rule that is left in its own file, and look at code that keeps it.
2. Write a check for each rule whose breach can be seen in a change or a command. Skip the rules that need judgement: a false accusation costs more than a missed breach.
3. Run \`firstread checks verify\`, and mend each check until it passes. One that fires often on the code as it stands is probably too wide; look at its hits, and narrow it.
4. Tell the user which rules have no check, and why.

# Format

\`\`\`yaml
version: 1
checks:
  - id: no-naive-time
    rule: { file: AGENTS.md, quote: "Use Time.current, never Time.now" } # words copied from the rule
    files: ["app/**/*.rb"] # gitignore syntax; by default, wherever the rule applies
    except: [app/legacy/]
    forbid: { language: ruby, pattern: Time.now }
    message: Use Time.current. # what to do instead
    examples: # at least one of each
      breach: ["due = Time.now + 1.day"]
      fine: ["due = Time.current", "# Time.now is banned"]
\`\`\`

A check has one of these keys, and looks only at what a change adds. A rule may have several checks, and \`rule\` may be a list. \`status: added\` (or \`modified\`, \`deleted\`) narrows a check to such files.

| Key | Demands | A string as an example is |
| --- | --- | --- |
| \`forbid: MATCHERS\` | New code has none of them | Code |
| \`require: MATCHERS\` | Each new file has one. With \`when: MATCHERS\`, each new match of a structure holds one, or the file of a text does | Code |
| \`forbidImport: [MODULES]\` | No import of these packages, or of these paths from the root | Code |
| \`protect: [PATHS]\` or \`{ paths, allow: [add, modify, delete, generate] }\` | These do not change. Allow \`[modify, delete]\` for "no new files"; \`generate\` lets a command write them | A modified path. If \`allow\` has \`modify\`, an added one; if it has \`add\` too, a deleted one |
| \`name: [PATTERNS]\` or \`{ regex }\` | Each new file among \`files\` is so named | A new path |
| \`alsoChange: [PATHS]\` | When \`files\` change (with \`when\`, in that way), each of these does too. \`$DIR/$NAME.test.ts\` is relative to each changed file | Changed paths, parted by spaces |
| \`run: [COMMANDS]\` | When \`files\` change, each is run | A command line |
| \`neverRun: [COMMANDS]\` | None is run, except in a form under \`unless: [COMMANDS]\`, which is how to demand a switch or a prefix. Programs, subcommands and the names of switches and variables are seen; values and paths are not | A command line |
| \`astGrep: ID or PATH\` | One of the project's own ast-grep rules does not match | Code |

MATCHERS is one of these, or a list:
- \`{ language, pattern }\`, or any ast-grep rule object beside \`language\`: \`kind\`, \`regex\`, \`has\`, \`inside\`, \`not\`, \`any\`, \`all\`, \`constraints\`. \`typescript\` covers TSX. In Go and C, give a call as \`pattern: { context: "func f() { a.B($$$) }", selector: call_expression }\`.
- \`{ text }\` or \`{ regex }\` (JavaScript syntax), with \`in: code\` (the default: all but comments and docs), \`comments\` or \`anywhere\`. Use these for templates, SQL, styles and configuration.
- \`{ code: "console.log" }\`: a name or call in any language, outside comments and strings.

An example may also be \`{ path, code, before, status, changed: [PATHS], commands: [LINES] }\`. With a path, it tests \`files\` and \`except\` too.`;

/** The prompt `write_checks`: how to write checks, the draft, and the rules that are left. */
export const WRITE_CHECKS = {
  name: "write_checks",
  description: "Turn the project's rules into checks that Firstread enforces.",
  async text({ repo, maxBytes }: Request): Promise<string> {
    const draft = await repo.draftChecks();
    // An indented block stays text, whatever a rule says.
    const render = (shown: typeof draft): string =>
      `${STEPS}\n\n# Draft\n\n${renderChecksDraft(shown).replace(/^(?=.)/gm, "    ")}`;
    return fitResult(draft, render, maxBytes);
  },
};
