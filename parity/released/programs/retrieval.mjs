import { analyzeTask, tokenize } from "@firstread/retrieval";

const task = analyzeTask("`computeTax` crashes on an empty cart, see src/cart.ts");
console.log(task.type); // bug_fix
console.log(task.paths.map(({ path }) => path)); // [ 'src/cart.ts' ]
console.log(tokenize("computeTax")); // its pieces, and the whole name
