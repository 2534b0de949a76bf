// Loaded into every test and every Node process that one starts. Our own calls must never pass an unknown option.
const { appendFileSync } = require("node:fs");

const { emitWarning } = process;
/** @type {(...args: [string, { code?: string }?]) => void} */
const record = (...args) => {
  const log = process.env.TEST_UNKNOWN_OPTIONS;
  if (log && args[1]?.code === "FIRSTREAD_UNKNOWN_OPTION") appendFileSync(log, `${args[0]}\n`);
  Reflect.apply(emitWarning, process, args);
};
Object.assign(process, { emitWarning: record });
