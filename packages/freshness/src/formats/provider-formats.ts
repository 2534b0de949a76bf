import { asFields, type Fields, firstString, listed } from "../results/fields.js";
import {
  type Format,
  holdsSignature,
  malformed,
  type OpenCalls,
  type ResultPart,
  textOf,
  withItem,
  withText,
} from "./format.js";

const note = (text: string): Fields => ({ role: "user", content: text });

function checkRole({ role }: Fields, roles: string[]): void {
  if (typeof role !== "string") throw malformed("has no role");
  if (!roles.includes(role)) throw malformed(`has the unknown role ${JSON.stringify(role)}`);
}

/** OpenAI's Chat Completions, and the many servers that copy it. */
export const chat: Format = {
  read(message, calls) {
    checkRole(message, ["system", "developer", "user", "assistant", "tool", "function"]);
    const { role, content, tool_calls } = message;
    if (tool_calls != null && !Array.isArray(tool_calls))
      throw malformed("has tool_calls that are not a list");
    for (const call of listed(tool_calls)) {
      const { name, arguments: input, input: freeText } = asFields(call.function ?? call.custom);
      calls.open(call.id, name, input ?? freeText);
    }
    return {
      isModels: role === "assistant",
      text: textOf(content),
      results: role === "tool" ? [calls.answer(message.tool_call_id, content, 0)] : [],
      hasSignedReasoning: role === "assistant" && holdsSignature(message),
    };
  },
  withResult: (message, _, text) => ({ ...message, content: withText(message.content, text) }),
  note,
};

const RESULT_TYPE = /^(?:function|custom_tool|shell|local_shell)_call_output$/;

/** An item that is stored with the provider need not say its type. */
const isReference = ({ type, id, role }: Fields): boolean =>
  type === "item_reference" || (type == null && role === undefined && typeof id === "string");

/** What each command of a shell call printed. Entries that are rewritten together join in the first. */
const shellOutput = {
  read: (entries: Fields[]): string => entries.map(({ stdout }) => firstString(stdout) ?? "").join("\n"),
  write(entries: Fields[], text: string): Fields[] {
    // Entries at either end that the new text still has stay as they are.
    const printed = entries.map(({ stdout }) => firstString(stdout) ?? "");
    let [first, last, rest] = [0, entries.length - 1, text];
    for (; first < last && rest.startsWith(`${printed[first]}\n`); first++)
      rest = rest.slice(`${printed[first]}\n`.length);
    for (; first < last && rest.endsWith(`\n${printed[last]}`); last--)
      rest = rest.slice(0, -`\n${printed[last]}`.length);
    return entries.map((entry, at) =>
      at < first || at > last ? entry : { ...entry, stdout: at === first ? rest : "" },
    );
  },
};

function resultOf(item: Fields, calls: OpenCalls): ResultPart[] {
  const id = item.call_id ?? item.id;
  if (calls.mayBeStored(id)) return [];
  if (item.type !== "shell_call_output") return [calls.answer(id, item.output, 0)];
  const entries = listed(item.output);
  const { exit_code } = asFields(entries.length === 1 ? entries[0]?.outcome : undefined);
  const exitCode = typeof exit_code === "number" ? exit_code : undefined;
  return [{ ...calls.answer(id, shellOutput.read(entries), 0), exitCode }];
}

/** The input items of OpenAI's Responses. */
export const responses: Format = {
  read(item, calls) {
    if (isReference(item)) {
      calls.referToStored();
      // It may be a call, which nothing may part from its result.
      return { isModels: true, text: "", results: [], hasSignedReasoning: false };
    }
    const { type = "message" } = item;
    if (typeof type !== "string") throw malformed("has a type that is not text");
    if (type === "message") checkRole(item, ["system", "developer", "user", "assistant"]);
    if (type === "function_call" || type === "custom_tool_call") {
      calls.open(item.call_id, item.name, item.arguments ?? item.input);
    } else if (type === "shell_call" || type === "local_shell_call") {
      calls.open(item.call_id ?? item.id, type.replace(/_call$/, ""), item.action);
    }
    return {
      isModels: item.role === "assistant" || type === "reasoning" || type.endsWith("_call"),
      text: type === "message" ? textOf(item.content) : type,
      results: RESULT_TYPE.test(type) ? resultOf(item, calls) : [],
      hasSignedReasoning: type === "reasoning" && holdsSignature(item),
    };
  },
  withResult: (item, _, text) => ({
    ...item,
    output:
      item.type === "shell_call_output"
        ? shellOutput.write(listed(item.output), text)
        : withText(item.output, text),
  }),
  note,
};

/** Anthropic's Messages. The API joins user messages that follow each other. */
export const anthropic: Format = {
  read(message, calls) {
    checkRole(message, ["user", "assistant", "system"]);
    if (message.content == null) throw malformed("has no content");
    const blocks = listed(message.content);
    for (const { type, id, name, input, caller } of blocks) {
      if (type !== "tool_use") continue;
      calls.open(id, name, input);
      if (String(asFields(caller).type).startsWith("code_execution_")) calls.markScripted(id);
    }
    const results = blocks.flatMap(({ type, tool_use_id, content, is_error }, part) =>
      type === "tool_result" ? calls.answer(tool_use_id, content, part, is_error === true || undefined) : [],
    );
    return {
      isModels: message.role === "assistant",
      text: textOf(message.content),
      results: results.filter(({ id }) => !calls.isScripted(id)),
      answersScript: results.some(({ id }) => calls.isScripted(id)),
      hasSignedReasoning: blocks.some(
        (block) => String(block.type).endsWith("thinking") && holdsSignature(block),
      ),
    };
  },
  withResult: (message, part, text) => ({
    ...message,
    content: withItem(message.content, part, (block) => ({
      ...block,
      content: withText(block.content, text),
    })),
  }),
  note,
};
