import { type Diagnostic, InputError, isInputError } from "@firstread/contracts";
import { resolveRoot } from "@firstread/inventory";
import { type Listing, printable, renderListing } from "@firstread/report";
import {
  applySync,
  findRuler,
  installRuler,
  planSync,
  RULER_PACKAGE,
  type SyncPlan,
} from "@firstread/rules/internal/ruler";
import type { Call } from "../command.js";
import { currentSetup } from "../install/setup.js";
import { printResult } from "../output.js";
import { withQuestions } from "../questions.js";
import { writeErr } from "../streams.js";

const NOT_ON_PATH: Diagnostic = {
  code: "not_on_path",
  severity: "warning",
  message:
    "The agents will start the server as `firstread mcp`, but `firstread` is not on PATH. Install it globally.",
  paths: [],
};

async function mayInstall(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const question = `Ruler is not installed. Fetch ${RULER_PACKAGE} with npm, into Firstread's data folder? [y/N]`;
  return /^y(?:es)?$/i.test((await withQuestions((ask) => ask(question))) ?? "");
}

async function obtainRuler(call: Call, dataFolder: string): Promise<string[]> {
  if (!call.has("yes") && !(await mayInstall())) {
    throw new InputError(
      "ruler_missing",
      `Ruler is not installed, so nothing was changed. Add --yes to fetch ${RULER_PACKAGE}, or install it yourself.`,
    );
  }
  writeErr(`Installing ${RULER_PACKAGE}\n`);
  return installRuler(dataFolder);
}

function syncPage(
  { agents, writes, ruleFiles, serverFiles, servers }: SyncPlan,
  backups: string | undefined,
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
  const root = resolveRoot(call.value("repo"));
  const { launcher, platform, dataFolder } = currentSetup(root);
  // ruler.toml is committed, so it holds no path of this machine.
  const [command = "", ...args] = [...(platform === "win32" ? ["cmd", "/c"] : []), "firstread", "mcp"];
  const options = {
    agents: call.values("agents"),
    server: { command, args },
    importCodex: !call.has("no-import-codex-mcp"),
    force: call.has("force"),
    dataFolder,
  };
  let plan = planSync(root, options);
  const found = findRuler(root, dataFolder);
  const dryRun = call.has("dry-run");
  let backups: string | undefined;
  try {
    if (!dryRun) {
      const ruler = found ?? (await obtainRuler(call, dataFolder));
      // Files may have been edited while the question waited for its answer.
      if (!found) plan = planSync(root, options);
      backups = await applySync(plan, ruler, options);
    }
  } catch (error) {
    if (!isInputError(error) || !error.code.endsWith("_failed")) throw error;
    writeErr(`firstread: ${printable(error.message)}\n`);
    return 1;
  }
  const { agents, ruleFiles, serverFiles, servers } = plan;
  const writes = plan.writes.map(({ path, reason }) => ({ path, reason }));
  const result = {
    schemaVersion: 1,
    dryRun,
    agents,
    writes,
    ruleFiles,
    serverFiles,
    servers,
    backups,
    diagnostics: launcher.length > 1 ? [NOT_ON_PATH] : [],
  };
  await printResult(call, result, (_, look) =>
    renderListing(syncPage(plan, backups, found !== undefined), look),
  );
  return 0;
}
