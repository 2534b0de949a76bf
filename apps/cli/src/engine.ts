// What a process needs only when no resident answers for it.
export { openRepo } from "@firstread/compiler";
export { runHook } from "@firstread/hooks";
