import { redactSecrets } from "./redact.js";

/** Fields that name a file, a pattern of files, a hash or an id. A reader needs these whole, whatever they look like. */
const NAMING_FIELD =
  /^(?:id|hash|paths?|files?|tests|root|cwd|worktree|target|folder|from|to|include|exclude|suggested|used|conversation|subagent)$|[a-z](?:Id|Hash|Paths?|Folder)$/;
/** Fields that quote the file that they belong to, and so are judged as its text is. */
const QUOTING_FIELDS = new Set(["text", "snippet"]);

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function redactField(value: unknown, field: string, path: string | undefined): unknown {
  if (typeof value === "string")
    return NAMING_FIELD.test(field)
      ? value
      : redactSecrets(value, QUOTING_FIELDS.has(field) ? path : undefined);
  if (Array.isArray(value)) {
    const items = value.map((item) => redactField(item, field, path));
    return items.every((item, at) => Object.is(item, value[at])) ? value : items;
  }
  if (!isPlainObject(value)) return value;
  // A reason is prose about a file, not a part of it.
  const owner = typeof value.path === "string" ? value.path : field === "reasons" ? undefined : path;
  let copy = value;
  for (const [name, before] of Object.entries(value)) {
    const after = redactField(before, name, owner);
    if (!Object.is(after, before)) copy = { ...copy, [name]: after };
  }
  return copy;
}

/**
 * Applies {@link redactSecrets} to every string in plain data: the one step between a result and
 * whoever shows or stores it. Fields that hold paths, hashes and ids stay whole. The argument is never
 * changed, and is itself returned when it holds no secret.
 */
export function redactResult<Result>(result: Result): Result {
  return redactField(result, "", undefined) as Result;
}

/** Redacts what was thrown. An error's message and stack are changed in place, so it keeps its class and code. */
export function redactError(error: unknown): unknown {
  if (!(error instanceof Error)) return redactResult(error);
  for (const field of ["stack", "message"] as const) {
    const text = error[field] ?? "";
    const value = redactSecrets(text);
    // Assigning would fail where the field is a getter, as in a DOMException.
    if (value !== text) Reflect.defineProperty(error, field, { value, writable: true, configurable: true });
  }
  return error;
}
