import type { Repo } from "@firstread/compiler";

/** After about this many plans, V8 has optimised the ranker. A conversation asks too few to get there by itself. */
const PLANS = 30;
const QUOTED_LINES = 25;

const FIRST_TASK = `Reading a file returns the wrong value when the name is empty
After \`Config.load()\` in src/main.py, the result should be a list of each key with its default type:

    data = load_config(path, strict=True)
    ValueError: invalid value for the field "name"`;

/**
 * Plans tasks that are made from the repository's own definitions, each found by the plan before, so that the first
 * real question meets compiled code. `mayGoOn` is asked before each, and should wait while there is real work.
 */
export async function rehearse(repo: Repo, mayGoOn: () => Promise<boolean>): Promise<void> {
  const used = new Set<string>();
  let task = FIRST_TASK;
  for (let round = 0; round < PLANS && (await mayGoOn()); round++) {
    const { targetFiles } = await repo.plan(task);
    const target = targetFiles.findLast(({ path, symbols }) => symbols.length > 0 && !used.has(path));
    const symbol = target?.symbols[0];
    if (!target || !symbol) return;
    used.add(target.path);
    const { name, startLine, endLine } = symbol;
    const { text } = await repo.readLines(target.path, {
      startLine,
      endLine: Math.min(endLine, startLine + QUOTED_LINES),
    });
    task = `${name} fails when the value is missing\n\nIt should be possible to call \`${name}\`:\n\n\`\`\`\n${text}\n\`\`\``;
  }
}
