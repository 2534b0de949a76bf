export type { CommandSource } from "./project.js";
export { commandsForTests } from "./read-folder.js";
export { type Change, type Suggestions, suggestCommands } from "./suggest-commands.js";
