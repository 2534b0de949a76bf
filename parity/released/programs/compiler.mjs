import { openRepo, renderPlan } from "@firstread/compiler";

const repo = openRepo(".");
try {
  const plan = await repo.plan("Login redirects in a loop after the session expires");
  console.log(renderPlan(plan, { format: "markdown" }));
} finally {
  await repo.close();
}
