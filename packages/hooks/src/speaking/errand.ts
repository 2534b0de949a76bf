const LEAD_IN =
  "(?:(?:ok(?:ay)?|y(?:es|eah|ep)|nice|great|good|cool|please|now|then|and|just|let'?s|can|could|you|we)\\W+){0,5}";
/** What follows a verb and not a noun: "push it", but not "push notifications are late". */
const ITS_OBJECT =
  "(?=\\s*(?:$|[,.!?])|\\s+(?:it|this|that|them|these|the|an?|all|everything|changes|current|your|my|and|to|on|with|for|about|please|pls)\\b)";
const ERRANDS = [
  `(?:commit|push|rebase|squash|deploy|(?:re-?)?run)${ITS_OBJECT}`,
  "(?:re)?start (?:the |a )?(?:dev(?:elopment)? |local )?(?:server|app)\\b(?! (?:with|without|when|in|on)\\b)",
  `(?:create|open|file|raise|close|update|make) (?:(?:an?|the|new|draft|follow.?up|github|gh|gitlab|linear|jira) ){0,4}(?:issue|ticket|pr|pull request)s?(?: description)?${ITS_OBJECT}`,
];
const ERRAND = new RegExp(`^\\W*${LEAD_IN}(?:${ERRANDS.join("|")})`, "i");
/** These, or a longer prompt, may hold a task too. */
const TASK_WORD = /\b(?:fix|mend|bug|why|debug|implement|add|investigate)\b/i;
const LONGEST_ERRAND = 200;

/** Whether a prompt asks to commit, run or report something. Its words match some file in any repository, and it needs none. */
export function isErrand(prompt: string): boolean {
  return prompt.length <= LONGEST_ERRAND && ERRAND.test(prompt) && !TASK_WORD.test(prompt);
}
