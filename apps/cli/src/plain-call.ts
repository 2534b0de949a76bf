// What a hook needs after most tool calls, when no resident answers for it.
export { isPlainCall, runPlainCall } from "@firstread/hooks/internal";
