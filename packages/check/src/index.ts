export { type ChangeOptions, checkChange, checkChangeRules } from "./check-change.js";
