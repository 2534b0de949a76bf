import type { Diagnostic } from "@firstread/contracts";

const REVIEW_WORDS =
  "a all and any at audit can change changed changes check code could current diff edits files for go have i " +
  "in latest local look me my our over patch pending please progress review staged the these this uncommitted " +
  "unstaged what work working you";

/** Whether a request for a review says nothing but that, so that its words point at no file. */
export function isBareReview(task: string): boolean {
  const known = REVIEW_WORDS.split(" ");
  return task
    .toLowerCase()
    .split(/[\s.,!?]+/)
    .every((word) => word === "" || known.includes(word));
}

/** For such a request in a clean working tree. */
export const NOTHING_TO_REVIEW: Diagnostic = {
  code: "nothing_to_review",
  severity: "warning",
  message: "No indexed file has uncommitted changes. Name the files or the subject to review.",
  paths: [],
};
