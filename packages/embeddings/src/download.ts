import { createHash } from "node:crypto";
import {
  appendFileSync,
  createReadStream,
  existsSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, isInputError, type WarmProgress } from "@firstread/contracts";
import { listFolder, makePrivateFolder } from "@firstread/state";
import { keyOf } from "./key.js";
import {
  type ModelSource,
  POOLING_FILE,
  TOKENIZER_CONFIG_FILE,
  TOKENIZER_FILE,
  WEIGHT_FILES,
} from "./model-files.js";

/** How to download. */
interface DownloadOptions {
  signal?: AbortSignal;
  onProgress?: (progress: WarmProgress) => void;
}

const STALL_MS = 60_000;
/** The hub does not say whether a model is missing or private. */
const ABSENT = new Set([401, 403, 404]);
const PARTIAL_CONTENT = 206;
const PAST_THE_END = 416;
/** Ranges and lengths count the bytes as they are stored. */
const UNENCODED = { "accept-encoding": "identity" };

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** This process's draft of a file. It takes over what an ended process left of the same version. */
function claimDraft(file: string, version: string): string {
  const stem = `${basename(file)}.${keyOf(version)}.`;
  const draft = join(dirname(file), `${stem}${process.pid}.part`);
  for (const name of listFolder(dirname(file))) {
    const pid = Number(/\.(\d+)\.part$/.exec(name)?.[1]);
    if (!name.startsWith(`${basename(file)}.`) || !pid || isRunning(pid)) continue;
    const left = join(dirname(file), name);
    try {
      if (name.startsWith(stem) && !existsSync(draft)) renameSync(left, draft);
      else rmSync(left);
    } catch {
      // Another process was first.
    }
  }
  return draft;
}

async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

function refused(status: number): Error {
  return new Error(`it answered with status ${status}`);
}

/** Downloads one file, from where an earlier try stopped. Gives the bytes received; undefined if there is no such file. */
async function transfer(
  url: string,
  file: string,
  options: DownloadOptions,
  onActivity: () => void,
): Promise<number | undefined> {
  const { signal, onProgress } = options;
  // A large file's digest is on the redirect to its storage.
  const head = await fetch(url, { method: "HEAD", redirect: "manual", headers: UNENCODED, signal });
  if (ABSENT.has(head.status)) return undefined;
  if (head.status >= 400) throw refused(head.status);
  const version = (head.headers.get("x-linked-etag") ?? head.headers.get("etag") ?? "").replace(
    /^W\/|"/g,
    "",
  );
  makePrivateFolder(dirname(file));
  const draft = claimDraft(file, version);
  const kept = version ? (statSync(draft, { throwIfNoEntry: false })?.size ?? 0) : 0;
  let response = await fetch(url, {
    headers: { ...UNENCODED, ...(kept > 0 && { range: `bytes=${kept}-` }) },
    signal,
  });
  if (response.status === PAST_THE_END) response = await fetch(url, { headers: UNENCODED, signal });
  if (ABSENT.has(response.status)) return undefined;
  if (!response.ok || !response.body) throw refused(response.status);

  const start = response.status === PARTIAL_CONTENT ? kept : 0;
  if (start === 0) writeFileSync(draft, "", { mode: 0o600 });
  const total = start + Number(response.headers.get("content-length"));
  let done = start;
  for await (const chunk of response.body) {
    appendFileSync(draft, chunk);
    done += chunk.length;
    onActivity();
    onProgress?.({ phase: "download", done, total: Math.max(done, total) });
  }
  if (/^[0-9a-f]{64}$/.test(version) && (await sha256Of(draft)) !== version) {
    rmSync(draft);
    throw new Error("the file does not match its checksum");
  }
  renameSync(draft, file);
  return done - start;
}

async function fetchFile(
  source: ModelSource,
  path: string,
  options: DownloadOptions,
): Promise<number | undefined> {
  const file = join(source.folder, path);
  if (existsSync(file)) return 0;
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  const stall = setTimeout(() => stop.abort(new Error("it sent nothing for a minute")), STALL_MS);
  options.signal?.addEventListener("abort", cancel);
  try {
    options.signal?.throwIfAborted();
    const url = `${hub}/${source.name}/resolve/main/${path}`;
    return await transfer(url, file, { ...options, signal: stop.signal }, () => stall.refresh());
  } catch (error) {
    options.signal?.throwIfAborted();
    if (isInputError(error) || (error as NodeJS.ErrnoException).syscall) throw error;
    const { message } =
      (error as Error).cause instanceof Error ? ((error as Error).cause as Error) : (error as Error);
    const failure = new Error(`Could not download ${path} of ${source.name} from the model hub: ${message}.`);
    throw Object.assign(failure, { code: "embeddings_download_failed" });
  } finally {
    clearTimeout(stall);
    options.signal?.removeEventListener("abort", cancel);
  }
}

/** Downloads a model into its folder, the weights last, so that they mark it as whole. Gives the bytes received. */
export async function downloadModel(source: ModelSource, options: DownloadOptions): Promise<number> {
  const lacking = (what: string): InputError =>
    new InputError(
      "bad_model",
      `The model hub has no ${what} for ${source.name}. Check the name, and choose a public model with ONNX weights.`,
    );
  const quiet = { signal: options.signal };
  let bytes = await fetchFile(source, TOKENIZER_FILE, quiet);
  if (bytes === undefined) throw lacking(TOKENIZER_FILE);
  for (const path of [TOKENIZER_CONFIG_FILE, POOLING_FILE])
    bytes += (await fetchFile(source, path, quiet)) ?? 0;
  for (const path of WEIGHT_FILES) {
    const received = await fetchFile(source, path, options);
    if (received !== undefined) return bytes + received;
  }
  throw lacking("ONNX weights");
}
