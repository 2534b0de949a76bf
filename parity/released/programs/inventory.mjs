import { rescanFiles, resolveRoot } from "@firstread/inventory";

const root = resolveRoot(".");
const { inventory, state } = await rescanFiles(root, undefined);
for (const { path, role } of inventory.files) console.log(role, path);
for (const { path, reason } of inventory.skipped) console.log("skipped:", reason, path);

// Keep `state` anywhere. A later call reads only what changed, and gives undefined if nothing did.
console.log((await rescanFiles(root, state)) ? "changed" : "unchanged");
