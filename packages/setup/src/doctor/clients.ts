import { type ClientStatus, inspectClients, type PartStatus } from "@firstread/agents/internal/install";
import { currentSetup, shownPath } from "../install/current-setup.js";
import type { Check, Finding } from "./check.js";
import { probe } from "./probes.js";

type Probe = typeof probe;

/** Every client starts the same server, so each command is tried once. */
function probeOnce(): Probe {
  const results = new Map<string, ReturnType<Probe>>();
  return (kind, command) => {
    const result = results.get(command.join("\0")) ?? probe(kind, command);
    results.set(command.join("\0"), result);
    return result;
  };
}

async function faultOf(
  part: PartStatus,
  file: string,
  install: string,
  run: Probe,
): Promise<Finding | undefined> {
  const { kind, state, command } = part;
  const warn = (message: string): Finding => ({ status: "warning", message });
  if (state === "unreadable")
    return { status: "failed", message: `${file} ${part.problem}. Fix it, then run ${install}.` };
  if (state === "absent") return warn(`${file} lacks the ${kind}. Run ${install}.`);
  if (state === "outdated") {
    return warn(
      `${file} has the ${kind} of another installation, so that entry was not tried. Run ${install}.`,
    );
  }
  if (state === "custom") {
    return warn(
      `${file} has your own version of the ${kind}, which was not tried. To get ours, delete it and run ${install}.`,
    );
  }
  const problem = kind !== "instructions" && command && (await run(kind, command));
  if (!problem) return undefined;
  return { status: "failed", message: `\`${command.join(" ")}\` ${problem}. Install Firstread again.` };
}

async function examine(status: ClientStatus, root: string | undefined, run: Probe): Promise<Finding[]> {
  const label = `${status.title} (${root ? "project" : "global"})`;
  const install = `\`firstread install ${status.client}${root ? "" : " --global"}${status.quiet ? " --quiet" : ""}\``;
  const faults = new Map<string, Finding>();
  for (const part of status.parts) {
    const fault = await faultOf(part, shownPath(root, part.path), install, run);
    // Another program's broken file is no failure of ours unless we are set up for that program.
    if (fault && (isSetUp(status) || part.state === "unreadable")) {
      faults.set(fault.message, {
        status: isSetUp(status) ? fault.status : "warning",
        message: `${label}: ${fault.message}`,
      });
    }
  }
  for (const { message } of status.diagnostics)
    faults.set(message, { status: "warning", message: `${label}: ${message}` });
  if (faults.size > 0) return [...faults.values()];
  const has = (wanted: PartStatus["kind"]): boolean => status.parts.some(({ kind }) => kind === wanted);
  const tried =
    has("server") && has("hooks")
      ? "server and the hook answer"
      : `${has("server") ? "server" : "hook"} answers`;
  return isSetUp(status) ? [{ status: "ok", message: `${label}: the ${tried}` }] : [];
}

function isSetUp({ client, installed, parts }: ClientStatus): boolean {
  return installed || (client !== "claude-desktop" && parts.some(({ state }) => state === "custom"));
}

/** How each client is set up. A server or hook is started only when its entry is exactly what `install` writes. */
export const clientsCheck: Check = {
  name: "clients",
  async run(root, program) {
    const project = root === undefined ? [] : inspectClients(currentSetup(root, program));
    // Claude Desktop's one entry is judged in one scope only.
    const isProjects = (status: ClientStatus): boolean =>
      status.client !== "claude-desktop" || status.installed;
    const desktop = project.find((status) => status.client === "claude-desktop" && status.installed);
    const global = inspectClients(currentSetup(undefined, program)).filter(
      ({ client }) => client !== desktop?.client,
    );
    const run = probeOnce();
    const findings: Finding[] = [];
    for (const status of project.filter(isProjects)) findings.push(...(await examine(status, root, run)));
    for (const status of global) findings.push(...(await examine(status, undefined, run)));
    const all = [...project, ...global];
    const ready = new Set(all.filter(isSetUp).map(({ client }) => client));
    const waiting = new Set(
      all.filter(({ client, found }) => found && !ready.has(client)).map(({ title }) => title),
    );
    if (waiting.size > 0) {
      findings.push({
        status: "ok",
        message: `Found but not set up: ${[...waiting].join(", ")}. \`firstread install\` does that.`,
      });
    }
    return findings.length > 0 ? findings : { status: "ok", message: "No coding agent was found" };
  },
};
