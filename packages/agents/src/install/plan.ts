import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Diagnostic } from "@firstread/contracts";
import type { Part } from "./clients/client.js";
import { CLIENTS } from "./clients/table.js";
import { foldersAbove, readIfPresent } from "./disk.js";
import { attempt, type Draft, Drafts } from "./drafts.js";
import { Uneditable } from "./editors/editor.js";
import { hiddenRules } from "./hidden-rules.js";
import { isFound, isInstalled, isQuiet } from "./inspect.js";
import { formatReceipt, readReceipt, receiptPath } from "./receipts.js";
import { CLIENT_NAMES, type ClientName, type PartKind, type Setup } from "./setup.js";
import { findLeftovers, type Work, type Write } from "./write.js";

/** What happens to one of a client's files. */
export interface FileChange {
  /** Absolute, as the client names it. */
  path: string;
  /** The file that is written, when `path` leads through a link. */
  target: string;
  action: "create" | "update" | "delete";
  before: string;
  after: string;
}

/** A file that was left alone, for the user to edit. */
export interface ManualEdit {
  client: ClientName;
  path: string;
  /** Completes "The file ...". */
  problem: string;
  /** What to add, or after `uninstall` to take out. */
  snippet: string;
}

/** Everything that a run would do. Making it changes nothing. */
export interface InstallPlan {
  changes: FileChange[];
  manual: ManualEdit[];
  /** The approvals and restarts that are left to the user. */
  remaining: { client: ClientName; text: string }[];
  diagnostics: Diagnostic[];
  /** For `applyPlan` alone; the shape may change. */
  work: Work;
}

type Findings = Pick<InstallPlan, "manual" | "diagnostics">;

function editPart(
  drafts: Drafts,
  client: ClientName,
  part: Part,
  path: string,
  how: "add" | "remove",
  found: Findings,
) {
  const failure = attempt(() => drafts.edit(path, part.editor[how]));
  if (failure instanceof Uneditable) {
    const { snippet } = part.editor;
    const isListed = found.manual.some((edit) => edit.path === path && edit.snippet === snippet);
    // A file that never names us has nothing to take out, however broken it is.
    const isConcerned = how === "add" || attempt(() => drafts.open(path).text.includes("firstread")) === true;
    if (isConcerned && !isListed) found.manual.push({ client, path, problem: failure.message, snippet });
  } else if (drafts.stateOf(part, path) === "custom") {
    found.diagnostics.push({
      code: "custom_entry_kept",
      severity: "warning",
      message: `${path} has your own version of Firstread's ${part.kind}, which is kept. ${
        how === "add"
          ? "Delete it and run `install` again to get ours."
          : "Delete it by hand if you are done with it."
      }`,
      paths: [path],
    });
  }
}

function changeOf({ path, target, bytes, original, text }: Draft, deletes: boolean): FileChange {
  const action = deletes ? "delete" : bytes ? "update" : "create";
  return { path, target, action, before: original.text, after: deletes ? "" : text };
}

const edited = (drafts: Drafts): Draft[] =>
  [...drafts.byTarget.values()].filter((draft) => draft.text !== draft.original.text);

function receiptWrite({ dataFolder }: Setup, target: string, after: Buffer | undefined): Write {
  const path = receiptPath(dataFolder, target);
  return { path, before: readIfPresent(path), after, isReceipt: true };
}

/** Every file that any client's entries may be in, after links. */
function targetsOf(setup: Setup, drafts: Drafts): string[] {
  return CLIENT_NAMES.flatMap((client) => CLIENTS[client].parts(setup))
    .flatMap(({ paths }) => paths.map((path) => attempt(() => drafts.open(path).target)))
    .filter((target) => typeof target === "string");
}

function leftoversIn(setup: Setup, drafts: Drafts): string[] {
  return [...new Set(targetsOf(setup, drafts).map((target) => dirname(target)))].flatMap(findLeftovers);
}

/** Plans to add the server, the hooks and the instruction lines for these clients, or only the `kinds` named. */
export function planInstall(
  clients: readonly ClientName[],
  setup: Setup,
  kinds?: readonly PartKind[],
): InstallPlan {
  const drafts = new Drafts(setup);
  const found: Findings = { manual: [], diagnostics: [] };
  for (const client of clients) {
    const parts = CLIENTS[client].parts(setup).filter(({ kind }) => kinds?.includes(kind) ?? true);
    if (!setup.quiet && parts.some(({ kind }) => kind === "hooks") && isQuiet(client, setup, drafts)) {
      const message = `The hooks of ${CLIENTS[client].title} only recorded, and now they speak. To keep them quiet, install with --quiet.`;
      found.diagnostics.push({ code: "no_longer_quiet", severity: "warning", message, paths: [] });
    }
    const placed = parts.map((part) => ({ part, path: drafts.pathOf(part) }));
    for (const { part, path } of placed) {
      // A receipt that has outlived our entries, as after `git checkout`, is about some earlier file.
      const isFirst = placed.every(
        (other) => other.path !== path || drafts.stateOf(other.part, path) === "absent",
      );
      const draft = isFirst ? drafts.open(path) : undefined;
      if (draft && draft.text === draft.original.text)
        draft.memo = { existed: draft.bytes !== undefined, notes: {} };
      if (draft) draft.isProgram = part.isProgram;
      editPart(drafts, client, drafts.fitted(part, parts), path, "add", found);
    }
  }
  for (const client of CLIENT_NAMES) {
    if (isFound(client, setup) || isInstalled(client, setup, drafts))
      found.diagnostics.push(...hiddenRules(CLIENTS[client], setup, drafts));
  }
  const changed = edited(drafts);
  const newFolders = new Set(
    changed.flatMap(({ target }) => foldersAbove(target)).filter((path) => !existsSync(path)),
  );
  const writes = [
    ...[...newFolders].map((path) =>
      receiptWrite(setup, path, formatReceipt(path, { existed: false, notes: {} })),
    ),
    ...changed.map(({ target, memo }) => receiptWrite(setup, target, formatReceipt(target, memo))),
    ...changed.map(({ target, bytes, original, text, isProgram }) => ({
      path: target,
      isProgram,
      before: bytes,
      after: original.encode(text),
    })),
  ];
  return {
    changes: changed.map((draft) => changeOf(draft, false)),
    ...found,
    remaining: clients.flatMap((client) =>
      CLIENTS[client].remaining(setup).map((text) => ({ client, text })),
    ),
    work: { writes, leftovers: leftoversIn(setup, drafts), emptiedFolders: [] },
  };
}

/** Plans to take our entries out again. Instruction lines stay while another client that reads them is set up. */
export function planUninstall(clients: readonly ClientName[], setup: Setup): InstallPlan {
  const drafts = new Drafts(setup);
  const found: Findings = { manual: [], diagnostics: [] };
  const instructionFile = (path: string) => attempt(() => drafts.open(path));
  const stillRead = CLIENT_NAMES.filter(
    (client) => !clients.includes(client) && isInstalled(client, setup, drafts),
  )
    .flatMap((client) => CLIENTS[client].parts(setup))
    .flatMap((part) => (part.kind === "instructions" ? instructionFile(drafts.pathOf(part)) : []));
  for (const client of clients) {
    for (const part of CLIENTS[client].parts(setup).reverse()) {
      for (const path of part.paths) {
        if (!stillRead.includes(instructionFile(path))) editPart(drafts, client, part, path, "remove", found);
      }
    }
  }
  const changed = edited(drafts);
  const deletes = ({ memo, text }: Draft): boolean => !memo.existed && text.trim() === "";
  const writes = [
    ...changed.map((draft) => ({
      path: draft.target,
      before: draft.bytes,
      after: deletes(draft) ? undefined : draft.original.encode(draft.text),
    })),
    ...changed.map(({ target }) => receiptWrite(setup, target, undefined)),
  ];
  const leftovers = leftoversIn(setup, drafts);
  // A killed `install` may have made a folder and no file in it.
  const emptiedFolders = [...new Set(targetsOf(setup, drafts).flatMap(foldersAbove))]
    .filter((path) => readReceipt(setup.dataFolder, path))
    .sort((a, b) => b.length - a.length)
    .map((path) => ({ path, receipt: receiptPath(setup.dataFolder, path) }));
  const changes = changed.map((draft) => changeOf(draft, deletes(draft)));
  return { changes, ...found, remaining: [], work: { writes, leftovers, emptiedFolders } };
}
