import { AsyncLocalStorage } from "node:async_hooks";
import { badOption, Options } from "./options.js";
import { codePointLength } from "./text/code-points.js";
import { jsonLength, pythonJson } from "./text/python-json.js";

/** Counts the tokens of a text. */
export type Tokenizer = (text: string) => number;

/** Turns a value into the text that a model would see. */
export type Serializer = (value: unknown) => string;

interface Overrides {
  tokenizer?: Tokenizer | null | undefined;
  serializer?: Serializer | null | undefined;
}

/** How many code points the built-in tokenizer takes for one token. */
export const CODE_POINTS_PER_TOKEN = 4;

const scopes = new AsyncLocalStorage<Overrides>();
const processWide: Overrides = {};

/** The tokenizer in force; undefined for the built-in one. */
function activeTokenizer(explicit?: Tokenizer | null): Tokenizer | undefined {
  return explicit ?? scopes.getStore()?.tokenizer ?? processWide.tokenizer ?? undefined;
}

/** The serializer in force; undefined for the built-in one. */
export function activeSerializer(): Serializer | undefined {
  return scopes.getStore()?.serializer ?? processWide.serializer ?? undefined;
}

/** A string as it is, and anything else through the serializer in force. */
export function serialize(value: unknown): string {
  return typeof value === "string" ? value : (activeSerializer() ?? pythonJson)(value);
}

/** The tokens of a value's text. The built-in tokenizer counts one for every four code points begun. */
export function count(value: unknown, tokenizer?: Tokenizer | null): number {
  const custom = activeTokenizer(tokenizer);
  if (custom) {
    const counted = custom(serialize(value));
    if (typeof counted === "number" && !Number.isNaN(counted)) return counted;
    throw badOption("tokens", "tokenizer", "a function that returns the number of tokens", counted);
  }
  const isCanonical = typeof value !== "string" && !activeSerializer();
  return Math.ceil(
    (isCanonical ? jsonLength(value) : codePointLength(serialize(value))) / CODE_POINTS_PER_TOKEN,
  );
}

/** Whether counts are the built-in estimate. */
export function isHeuristic(tokenizer?: Tokenizer | null): boolean {
  return activeTokenizer(tokenizer) === undefined;
}

/**
 * Runs a function, and whatever it awaits, with another tokenizer or serializer. What is left out is
 * inherited from the enclosing scope; null goes back to the process's own.
 */
export function scoped<Result>(overrides: Overrides, run: () => Result): Result {
  const options = new Options("tokens.scoped", overrides, ["tokenizer", "serializer"]);
  const outer = scopes.getStore();
  const choose = <Name extends keyof Overrides>(name: Name): Overrides[Name] =>
    overrides?.[name] === undefined ? outer?.[name] : options.optionalFunction<Overrides[Name]>(name);
  return scopes.run({ tokenizer: choose("tokenizer"), serializer: choose("serializer") }, run);
}

/** Sets the tokenizer for the whole process; null restores the built-in one. */
export function setTokenizer(tokenizer: Tokenizer | null): void {
  processWide.tokenizer = new Options("tokens.setTokenizer", { tokenizer }, []).optionalFunction("tokenizer");
}

/** Sets the serializer for the whole process; null restores the built-in one. */
export function setSerializer(serializer: Serializer | null): void {
  processWide.serializer = new Options("tokens.setSerializer", { serializer }, []).optionalFunction(
    "serializer",
  );
}
