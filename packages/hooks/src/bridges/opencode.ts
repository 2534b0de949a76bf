/** The body of OpenCode's plugin. OpenCode calls every export as a plugin, so there is just one. */
export const OPENCODE_PLUGIN = `export const Firstread = async ({ client, directory }) => {
  const send = (name, session, fields) =>
    hook({ hook_event_name: name, session_id: session, cwd: directory, ...fields });
  const show = (message) => client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {});
  // Sessions, by id. Nobody waits for a subagent once it is idle, so it is never sent back.
  const [sentBack, aborted, subagents] = [new Set(), new Set(), new Set()];
  // Without these, going on would switch to the default agent, which may edit where the user's choice may not.
  const turns = new Map();

  return {
    async event({ event: { type, properties } }) {
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id);
      if (type === "session.error") aborted.add(properties.sessionID);
      if (type === "session.created") {
        const { isMissing } = await send(type, properties.info.id, {});
        if (isMissing && !properties.info.parentID) await show(NOTICE);
      }
      if (type === "session.compacted") await send("session.created", properties.sessionID, { source: "compact" });
      if (type !== "session.idle") return;
      const id = properties.sessionID;
      const flags = { stop_hook_active: sentBack.has(id), aborted: aborted.has(id) || subagents.has(id) };
      const { message, sendBack } = await send(type, id, flags);
      if (sendBack) {
        sentBack.add(id);
        const body = { ...turns.get(id), parts: [{ type: "text", text: sendBack, synthetic: true }] };
        await client.session.promptAsync({ path: { id }, body }).catch(() => {});
      }
      if (message) await show(message);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (typed.length === 0) return;
      for (const sessions of [sentBack, aborted]) sessions.delete(sessionID);
      turns.set(sessionID, { agent: message.agent, model: message.model });
      const { context } = await send("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\\n") });
      // Parts are kept in the order of their ids.
      const id = parts.at(-1).id + "f";
      if (context) parts.push({ id, sessionID, messageID: message.id, type: "text", text: context, synthetic: true });
    },
    async "experimental.chat.messages.transform"(_input, { messages }) {
      const prepared = await freshen("opencode", messages[0]?.info.sessionID, directory, messages);
      // OpenCode goes on with the same array.
      messages.splice(0, messages.length, ...prepared);
    },
    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      const { context } = await send("tool.execute.after", sessionID, {
        tool_name: tool,
        tool_use_id: callID,
        tool_input: args,
        tool_response: result?.output,
        is_error: result?.isError,
        exit_code: result?.metadata?.exit,
      });
      if (!context) return;
      if (typeof result?.output === "string") result.output += "\\n\\n" + context;
      else result?.content?.push({ type: "text", text: context });
    },
  };
};
`;
