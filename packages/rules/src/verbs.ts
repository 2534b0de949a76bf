/** These also open noun phrases, as in "test files" and "commit messages". */
const NOUNS_TOO = `assert benchmark branch build bump cache call catch change check comment commit copy debug design document
  export fix format group guard import indent install issue label limit link lint list log mark match merge mock model name note order
  patch prefix profile pull push raise record reference release report request return review run scope search set sign sort split start
  state store stub style suffix tag target test throw track type update upgrade work`;
const VERBS_ONLY = `access accompany add adhere adjust adopt allow alter amend annotate append apply ask attach await be begin bind
  block break bypass cast choose cite clean close combine compare compile configure confirm construct consult contain convert cover
  create declare decorate define delete depend deprecate derive describe disable do edit emit enable ensure end enforce escape exceed
  execute explain expose express extend extract favor favour fetch find follow generate get give go handle hardcode have hide hold
  ignore implement include inherit initialise initialize inject instantiate insert introduce invoke keep launch leave let leverage load locate
  maintain make manage mention migrate mirror modify move mutate nest omit open organise organize overwrite override pair parse pass
  perform pick pin place prefer prepend preserve prevent print propagate provide put query reach read rebuild reflect refactor regenerate
  register rely remove rename replace reproduce represent require rerun resolve respect reuse rewrite sanitize assign save serialize send separate ship skip
  specify stay stick subclass submit supply suppress swallow sync take touch treat use utilise utilize validate verify wait wire wrap write`;
const IRREGULAR = new Map(
  "built:build caught:catch chosen:choose done:do found:find given:give has:have held:hold kept:keep left:leave made:make sent:send taken:take thrown:throw written:write"
    .split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);

const nouns = new Set(NOUNS_TOO.split(/\s+/));
const verbs = new Set([...nouns, ...VERBS_ONLY.split(/\s+/)]);

/** Under such a heading, "comments explain why" is an order, though it reads as a description. */
export const ORDERS =
  /\b(?:style|conventions?|standards?|guidelines?|rules|requirements|checklist|practices|patterns|idioms|principles|always|must|required|do['’]?s)\b|^\W*do\W*$/i;

/** The plain form of a verb that rules use, from any of its forms. */
export function baseOf(word: string): string | undefined {
  const lower = word.toLowerCase().replace(/^(hard|re)-/, "$1");
  const stem = lower.replace(/(?:ing|ed|es|s)$/, "");
  const forms = [
    lower,
    IRREGULAR.get(lower),
    `${stem}e`,
    stem,
    stem.replace(/(.)\1$/, "$1"),
    stem.replace(/i$/, "y"),
  ];
  return forms.find((form) => form && verbs.has(form));
}

/** Whether a text opens with a verb in its plain form. With `isStrict`, one that cannot be a noun there. */
export function opensWithVerb(text: string, isStrict = false): boolean {
  const [, word = "", next = ""] = /^([a-z-]+)(?: +(\S+)|[:,.]|$)/i.exec(text) ?? [];
  const verb = word.toLowerCase().replace(/^(hard|re)-/, "$1");
  if (!verbs.has(verb)) return false;
  return (
    !isStrict ||
    !nouns.has(verb) ||
    /^(?:[‹`]|(?:an?|the|all|any|every|each|your|it|them|with|from|to|only|new)$)/i.test(next)
  );
}
