const TAGS =
  "task-notification|system-reminder|local-command-\\w+|command-(?:name|message)|bash-(?:input|stdout|stderr)|teammate-message|" +
  "subagent_notification|turn_aborted|hook_prompt|user_shell_command|environment_context|system_message|system_notification";
const OPENINGS =
  "\\[Request interrupted|\\[SYSTEM NOTIFICATION|This session is being continued from|Stop hook feedback:|System: Please continue";
const NOTICE = new RegExp(`^\\s*(?:<(?:${TAGS})[\\s>]|${OPENINGS})`, "i");

/** Whether a client wrote this prompt, and not the user. `source` is the client's own word for that, if it has one. */
export function isMachineNotice(prompt: string, source?: string): boolean {
  return /^(?:system|\w+_wakeup|poll_event)$/.test(source ?? "") || NOTICE.test(prompt);
}
