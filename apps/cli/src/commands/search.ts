import { SEARCH_KINDS } from "@firstread/contracts";
import { renderSearch } from "@firstread/report";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { readTask } from "../task-arguments.js";
import { wantsSnippets } from "../wants-snippets.js";
import { withRepo } from "../with-repo.js";

/** `firstread search` */
export async function run(call: Call): Promise<number> {
  const query = await readTask(call);
  const options = {
    kinds: SEARCH_KINDS.filter((kind) => !call.has("kind") || call.values("kind").includes(kind)),
    limit: call.count("limit"),
    snippets: wantsSnippets(call),
  };
  const result = await withRepo(call.value("repo"), (repo) => repo.search(query, options));
  await printResult(call, result, renderSearch);
  return 0;
}
