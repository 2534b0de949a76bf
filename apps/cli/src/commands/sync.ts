import { InputError, isInputError } from "@firstread/contracts";
import { type Listing, printable, renderListing } from "@firstread/report";
import { type SyncResult, syncRules } from "@firstread/setup/internal";
import type { Call } from "../command.js";
import { printResult } from "../output.js";
import { withQuestions } from "../questions.js";
import { writeErr } from "../streams.js";

async function mayFetch(ruler: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const question = `Ruler is not installed. Fetch ${ruler} with npm, into Firstread's data folder? [y/N]`;
  return /^y(?:es)?$/i.test((await withQuestions((ask) => ask(question))) ?? "");
}

async function confirmFetch(call: Call, ruler: string): Promise<void> {
  if (!call.has("yes") && !(await mayFetch(ruler))) {
    throw new InputError(
      "ruler_missing",
      `Ruler is not installed, so nothing was changed. Add --yes to fetch ${ruler}, or install it yourself.`,
    );
  }
  writeErr(`Installing ${ruler}\n`);
}

function syncPage(
  { agents, writes, ruleFiles, serverFiles, servers, backups }: SyncResult,
  hasRuler: boolean,
): Listing {
  const summary = backups
    ? [
        [`Synced and verified for ${agents.join(", ")}.`],
        ["Edit and commit .ruler/ from now on: Ruler has git ignore the files that it generates."],
        ["Copies of the earlier files:", { literal: backups }],
      ]
    : [
        [
          `Dry run for ${agents.join(", ")}. Nothing was written.${hasRuler ? "" : " Ruler would have to be installed."}`,
        ],
      ];
  const generated = [
    ...ruleFiles,
    ...serverFiles.filter((file) => !writes.some(({ path }) => path === file)),
  ];
  const listed = (imported: boolean) =>
    servers
      .filter((each) => each.imported === imported)
      .map(({ name, from, note = "" }) => ({
        line: [{ literal: name }, "from", { literal: from }, note && `(${note})`],
      }));
  return {
    summary,
    sections: [
      {
        title: "Written by Firstread",
        items: writes.map(({ path, reason }) => ({ line: [{ literal: path }, reason] })),
      },
      { title: "Written by Ruler", items: generated.map((path) => ({ line: [{ literal: path }] })) },
      { title: "Servers imported", items: listed(true) },
      { title: "Servers left where they are", items: listed(false) },
    ],
  };
}

/** `firstread sync` */
export async function run(call: Call): Promise<number> {
  if (!call.has("rules"))
    throw new InputError("bad_usage", "`sync` needs --rules. See `firstread sync --help`.");
  try {
    const { result, hadRuler } = await syncRules({
      repo: call.value("repo"),
      agents: call.values("agents"),
      importCodex: !call.has("no-import-codex-mcp"),
      force: call.has("force"),
      dryRun: call.has("dry-run"),
      beforeFetching: (ruler) => confirmFetch(call, ruler),
    });
    await printResult(call, result, (shown, look) => renderListing(syncPage(shown, hadRuler), look));
    return 0;
  } catch (error) {
    if (!isInputError(error) || !error.code.endsWith("_failed")) throw error;
    writeErr(`firstread: ${printable(error.message)}\n`);
    return 1;
  }
}
