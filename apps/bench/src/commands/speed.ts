import { InputError } from "@firstread/contracts";
import { runSpeed, speedPage, TIMED_CASES } from "@firstread/eval/internal";
import type { Call, Command } from "../command.js";
import { findFirstread, findProgram } from "../find-programs.js";
import { publisherOf, REPORT_OPTIONS } from "../publish.js";
import { readSuites } from "../suites.js";
import { WORKPLACE_OPTIONS, workplaceOf } from "../workplace.js";

/** The cases to run. RepoCtx is among the usual ones only where it is installed. */
function chooseCases(call: Call): { chosen: string[]; repoctx: string } {
  const name = call.value("repoctx") ?? "repoctx-mcp";
  const repoctx = findProgram(name);
  const isWanted = repoctx !== undefined || call.has("repoctx");
  const chosen = call.has("case")
    ? call.values("case")
    : TIMED_CASES.filter((each) => each !== "repoctx" || isWanted);
  if (chosen.includes("repoctx") && !repoctx)
    throw new InputError(
      "missing_program",
      `There is no ${name}. Install it with: pip install repoctx-mcp "pydantic<2.12"`,
    );
  if (TIMED_CASES.some((each) => chosen.includes(each)) && !findProgram("rg"))
    throw new InputError(
      "missing_program",
      "Times are compared with ripgrep. Install it and put rg on PATH.",
    );
  return { chosen, repoctx: repoctx ?? "" };
}

/** `firstread-bench speed` */
export const command: Command = {
  operands: "SUITE...",
  options: {
    case: { choices: [...TIMED_CASES, "soak", "hits"], summary: "What to measure (all but soak and hits)" },
    subject: { value: "OWNER/NAME", summary: "The repository, whose tasks are asked (django/django)" },
    commit: { value: "REV", summary: "Its commit (the newest base commit of its tasks)" },
    scale: { value: "N", summary: "Add the suites' other repositories, up to N times the files" },
    runs: { value: "N", summary: "Rounds of each quick case (30)" },
    "slow-runs": { value: "N", summary: "Rounds of each case that takes seconds (3)" },
    queries: { value: "N", summary: "Queries of the soak (5000)" },
    sample: { value: "N", summary: "Tasks whose first cold answer is scored by hits (30)" },
    seed: { value: "N", summary: "The seed of the tasks' order (1)" },
    firstread: { value: "FILE", summary: "The firstread.js to measure (the one built or installed)" },
    repoctx: { value: "PROGRAM", summary: "RepoCtx's MCP server (repoctx-mcp, if it is on PATH)" },
    ...WORKPLACE_OPTIONS,
    ...REPORT_OPTIONS,
  },
  async run(call) {
    const publish = publisherOf(call);
    const rounds = { runs: call.count("runs") ?? 30, slowRuns: call.count("slow-runs") ?? 3 };
    const [scale = 1, queries = 5000, sample = 30] = ["scale", "queries", "sample"].map((name) =>
      call.count(name),
    );
    const program = findFirstread(call.value("firstread"));
    const rows = readSuites(call.operands).flatMap((suite) => suite.tasks);
    const { chosen, repoctx } = chooseCases(call);
    if (scale > 1 && chosen.includes("hits"))
      throw new InputError(
        "bad_call",
        "The case hits asks each task at its own commit. Run it without --scale.",
      );
    const report = await runSpeed(rows, workplaceOf(call), {
      chosen,
      scale,
      rounds,
      queries,
      sample,
      program,
      repoctx,
      subject: call.value("subject") ?? "django/django",
      commit: call.value("commit"),
      seed: call.count("seed", 0) ?? 1,
    });
    publish(report, speedPage(report));
    return 0;
  },
};
