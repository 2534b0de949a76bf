import { isInputError, type Plan, type RepoIndex } from "@firstread/contracts";
import { generatedChanges } from "@firstread/rules/internal/tasks";

const MAX_NAMED = 5;

/** A generated file cannot be a target, but whoever reviews a change should know that it is part of it. */
export async function generatedRisk(index: RepoIndex): Promise<Plan["risks"]> {
  const changes = await generatedChanges(index.root, index).catch((error: unknown) => {
    // The index has said so already, if git cannot be read.
    if (isInputError(error)) return [];
    throw error;
  });
  if (changes.length === 0) return [];
  const named = changes
    .slice(0, MAX_NAMED)
    .map(({ path }) => path)
    .join(", ");
  const more = changes.length > MAX_NAMED ? ` and ${changes.length - MAX_NAMED} more` : "";
  return [
    {
      code: "generated_changed",
      message: `Generated files changed too: ${named}${more}. Check that their generator wrote them.`,
    },
  ];
}
