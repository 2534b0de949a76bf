/** A prompt of only these words steers the conversation and says nothing about code. */
const SMALL_TALK = new Set(
  (
    "a again agreed ahead all alright already also amazing an and any approve approved are awesome be both but bye can carry cheers commit confirm confirmed continue cool correct could " +
    "did do does doing don't done else everything exactly excellent fine finish first fix for go going good got great have hello help hey hi hmm how i i'm is it it's job just keep last " +
    "let's lgtm like looks lot make makes many me more morning much my n never next nice no nope not now of ok okay on one option perfect please pls proceed push really rest resume retry revert right " +
    "second sense should so sorry sounds status step still stop sure thank thanks that that's the them then there these this those thx to too try ty undo very wait was we well what what's why work worked works would wow " +
    "y yeah yep yes you your changes mind " +
    // Chores and follow-ups match some file in any repository, and the ranker would be sure of it.
    "about approach branch change changed create didn't different explain git in made message new open pr pull request run summarise summarize summary tell test tests up with write " +
    "danke weiter ja nein bitte merci beaucoup oui non gracias muchas sí si vale obrigado obrigada grazie спасибо да нет продолжай 谢谢 谢谢你 好 好的 继续 可以 是的 ありがとう ありがとうございます はい 続けて 감사합니다 네 계속"
  ).split(" "),
);

/** More than this adds little to a plan, and costs time that the user waits. */
const LONGEST_TASK = 64_000;

/** The task in a prompt; undefined for "thanks", "go on", a bare slash command and the like. */
export function taskOf(prompt: string): string | undefined {
  const text = prompt.replace(/^\s*\/[\w:-]+(?=\s|$)/, "").trim();
  // A pasted log has its request at the top and its error at the bottom.
  const task =
    text.length > LONGEST_TASK
      ? `${text.slice(0, LONGEST_TASK / 2)}\n${text.slice(-LONGEST_TASK / 2)}`
      : text;
  const words =
    task
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/\p{L}[\p{L}\p{M}\p{N}_']*|\d{3,}/gu) ?? [];
  return words.every((word) => SMALL_TALK.has(word)) ? undefined : task;
}

const REFUSAL =
  /(?<![\p{L}'’])(?:n|no|nope|not|don['’]t|never|stop|wait|undo|revert|thanks?|thx|ty|bye|nein|non|нет)(?![\p{L}'’])/iu;
const ASSENT = /^\W*(?:y|yes|yeah|yep|sure)\b/i;

/** Whether a prompt is small talk that turns down, or passes over, what the agent has proposed. */
export function declines(prompt: string): boolean {
  return REFUSAL.test(prompt) && !ASSENT.test(prompt) && taskOf(prompt) === undefined;
}
