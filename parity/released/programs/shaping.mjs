import { dedupe, pipeline, rank, rescore, stage, trace, trimToBudget } from "@firstread/shaping";

const shape = pipeline([
  stage(dedupe, { key: "path" }),
  stage(rescore, { query: "retry timeout" }),
  stage(rank, { by: "score" }),
  stage(trimToBudget, { maxTokens: 30 }),
]);
const hits = [
  { path: "log.js", snippet: "write a line to the log" },
  { path: "http.js", snippet: "retry after a timeout" },
  { path: "http.js", snippet: "retry after a timeout" },
];
const [kept, record] = trace({ idField: "path" }, () => shape(hits));
console.log(kept);
console.log(record.report());
