import { PACK_BUDGETS } from "@firstread/contracts";
import { planSchema } from "@firstread/contracts/schemas";

console.log(PACK_BUDGETS.brief); // 2000

// As from `firstread plan TASK --format json`, but cut short.
const result = planSchema.safeParse({ schemaVersion: 1, taskType: "bug_fix" });
console.log(result.success, result.error.issues[0].path); // false [ 'taskId' ]
