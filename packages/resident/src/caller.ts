// What a short-lived process needs in order to ask a resident. It holds none of the engine.

export { chosenDeadline, deadlineOf } from "@firstread/hooks/internal";
export { callHook } from "./calling/call-hook.js";
export { connectRepo } from "./calling/connect-repo.js";
