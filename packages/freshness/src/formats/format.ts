import type { ToolCall } from "@firstread/agents";
import { InputError } from "@firstread/contracts";
import { asFields, type Fields, firstString, listed } from "../results/fields.js";

/** A tool's result, and which part of its message holds it. */
export interface ResultPart extends ToolCall {
  id: string;
  output: string;
  part: number;
}

/** What matters of one message. */
export interface Entry {
  /** Whether the model wrote it and no tool result is in it, so that nothing can be put after it. */
  isModels: boolean;
  /** The host's name for it, if it has one. */
  id?: string;
  /** Its own words, which tell it from other messages when it has no id. */
  text: string;
  results: ResultPart[];
  hasSignedReasoning: boolean;
  /** Whether it answers a script of the model's, so that nothing else may be put in or after it. */
  answersScript?: boolean;
}

/** One layout of a message list. */
export interface Format {
  /** Throws an `InputError` when the message is malformed. */
  read(message: Fields, calls: OpenCalls): Entry;
  /** A copy of the message with another text for one result. */
  withResult(message: Fields, part: number, text: string): Fields;
  /** A user message to go after `previous`. */
  note(text: string, previous: Fields): Fields;
  /** Whether the host repairs calls that have no result, after we have seen the list. */
  allowsUnanswered?: boolean;
}

/** The error for a malformed message. The reader of the list adds which one. */
export function malformed(problem: string): InputError {
  return new InputError("malformed_messages", problem);
}

/** The tool calls that still await their results. */
export class OpenCalls {
  readonly #calls = new Map<string, Pick<ToolCall, "name" | "input">>();
  readonly #scripted = new Set<unknown>();
  #hasStoredItems = false;

  /** Notes that the list refers to an item which only the provider has. It may be a call. */
  referToStored(): void {
    this.#hasStoredItems = true;
  }

  /** Notes that a call came from the model's script, which alone sees the result. */
  markScripted(id: unknown): void {
    this.#scripted.add(id);
  }

  /** Whether the id is that of a call from the model's script. */
  isScripted(id: unknown): boolean {
    return this.#scripted.has(id);
  }

  /** Whether a result with this id may answer a stored call. */
  mayBeStored(id: unknown): boolean {
    return this.#hasStoredItems && typeof id === "string" && !this.#calls.has(id);
  }

  /** Notes a call. */
  open(id: unknown, name: unknown, input: unknown): void {
    if (typeof id !== "string" || typeof name !== "string")
      throw malformed("has a tool call without an id or a name");
    this.#calls.set(id, { name, input });
  }

  /** Pairs a result with its call. */
  answer(id: unknown, content: unknown, part: number, failed?: boolean): ResultPart {
    if (typeof id !== "string") throw malformed("has a tool result without the id of its call");
    const call = this.#calls.get(id);
    if (!call) {
      throw new InputError(
        "unpaired_tool_result",
        `answers ${JSON.stringify(id)}, which is no open tool call`,
      );
    }
    this.#calls.delete(id);
    return { ...call, id, output: textOf(content), part, failed };
  }

  /** The id of a call that has no result, if there is one. */
  unanswered(): string | undefined {
    // A stored item may as well be a result.
    return this.#hasStoredItems ? undefined : this.#calls.keys().next().value;
  }
}

/** The text of some content: a string, or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  if (content !== undefined && content !== null && !Array.isArray(content)) {
    throw malformed("has content that is neither text nor a list");
  }
  return listed(content)
    .flatMap((part) => firstString(part.text) ?? [])
    .join("\n");
}

/** The content with another text, all in its first text part. Images and cache marks stay. */
export function withText(content: unknown, text: string): unknown {
  if (!Array.isArray(content)) return text;
  const textParts = content.filter((part) => typeof asFields(part).text === "string");
  const merged = Object.assign({}, ...textParts, { text });
  return content.flatMap((part) =>
    part === textParts[0] ? [merged] : textParts.includes(part) ? [] : [part],
  );
}

/** The list with one of its objects changed. */
export function withItem(list: unknown, index: number, change: (item: Fields) => Fields): unknown[] {
  return Array.isArray(list) ? list.with(index, change(asFields(list[index]))) : [];
}

const SIGNATURE_KEY = /^(?:signature|thought_?signature|(?:reasoning_?)?encrypted_?content)$/i;

/** Whether a provider's signature, or its encrypted reasoning, is anywhere in the value. */
export function holdsSignature(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { type } = asFields(value);
  if (type === "redacted_thinking" || type === "reasoning.encrypted") return true;
  return Object.entries(value).some(([key, field]) =>
    typeof field === "string" ? field !== "" && SIGNATURE_KEY.test(key) : holdsSignature(field),
  );
}
