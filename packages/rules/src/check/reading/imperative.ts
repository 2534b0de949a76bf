import { baseOf, opensWithVerb } from "../../verbs.js";

/** A demand in one plain form, however it was put: an order opens with its verb, and a ban with "never". */
export interface Wording {
  text: string;
  /** A `fragment` has no verb, as "named exports only". A `statement` describes, permits or excuses. */
  mood: "order" | "ban" | "fragment" | "statement";
  /** `firm` says must or always. `soft` only recommends. */
  force: "firm" | "plain" | "soft";
}

type Force = Wording["force"];

const OPENERS: [RegExp, Force][] = [
  [
    /^(?:please|also|and|but|then|so|just|simply|instead(?! of)|first(?! line)|finally|next|additionally|note that|remember that|keep in mind that|strictly|absolutely|explicitly|consistently|properly)[,:]? +/i,
    "plain",
  ],
  [
    /^(?:always|(?:(?:make|be) (?:sure|certain)|ensure|(?:verify|confirm|check)(?= that))(?: to| that)?(?: you(?:'ve| have)?)?|remember to|(?:don't|do not|never) (?:forget|fail|neglect) to|it(?: is|'s) (?:\w+ )?(?:important|essential|required|mandatory|critical) (?:to|that)|we (?:ask|expect|require)(?: that)? you(?: to)?):? +/i,
    "firm",
  ],
  [
    /^(?:(?:try|aim|strive) to|consider|ideally|generally|in general|usually|typically|preferably|it(?: is|'s) (?:recommended|best|better|preferable) to|we (?:recommend|encourage|suggest)(?: you to)?),? +/i,
    "soft",
  ],
];
const PERSON =
  /^(?:|you|we|i|(?:all |ai |coding )*(?:agents?|assistants?|contributors?|developers?|authors?)|claude|copilot|(?:this|the|our) (?:project|repo(?:sitory)?|codebase|team))$/i;
const FORBIDS =
  /^(?:(?:we|you) )?(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|no longer|under no circumstances(?: should you)?|refrain from|stop(?= \w+ing)|(?:try to )?avoid|steer clear of|stay away from|no|zero(?! or))\b[:,]? +(.+)/i;
const EXCUSES =
  /\b(?:no need|need not|needn't|(?:not|n't) (?:need|have) to|not (?:be )?(?:required|necessary|needed|mandatory)|(?:do not|don't) (?:worry|hesitate|be afraid))\b/i;
const MODAL =
  /^(.*?)(?:^| |')(must|shall|should|(?:will |ll )?needs? to|ha(?:s|ve) to|(?:is|are)(?: not)? (?:expected|required|supposed|meant|allowed) to|(?:is|are) not to|(?:may|can)(?= ?not| never|'t| only))(n't|'t| ?not| never)?(?: (?:always|also|all|ever|still))*( only)? (.+)/i;
const PASSIVE =
  /^(?:be|is|are|gets?) (?:(?:always|also|\w+ly) )?([a-z-]+(?:ed|en|wn|ne)|(?:re-?)?run|put|set|kept|built|found|made|caught|left|read)\b(.*)/i;
const BANNED =
  /^(.+?)(?::| is| are)? ?(?:strictly |now )?(?:\b(banned|forbidden|prohibited|disallowed|off[- ]limits|never$)|(?:\bnot|n't|\bnever) (allowed|permitted|accept(?:ed|able)|ok(?:ay)?|used here)|(?<=(?:is|are) (?:\w+ )?)(?:deprecated|discouraged|obsolete|wrong|unsafe|legacy|an anti-?pattern|a code smell|not recommended)|(?<=› )(?:causes|breaks|leaks|hides))\b(.*)/i;
const CONFINED =
  /^(.+?) (?:is|are) (?:only (?:allowed|permitted)|(?:allowed|permitted) only) (?:in|inside|under) (.+)/i;
const WANTED =
  /^(.+?)(?::| is| are)? (?:always |strongly )?(?:(required|mandatory|necessary|expected|a must)|preferred|recommended|encouraged|the (?:replacement|standard|default|way to go))((?: (?:for|on|in|with|before|when|over|to) .*| ?\(.*|,.*)?)$/i;
const WITHOUT =
  /^(?:no (.+?) without (.+)|(.+?) without (.+?) (?:will|won't|are|is)(?: not)?(?: be)? (?:merged|accepted|rejected|incomplete)\b.*)/i;
/** The verbs with which a convention is told as a fact, as in "test helpers call `t.Helper()`". Before code, any verb is one. */
const CUSTOM =
  /^(?:(?:use|call|need|require|get|follow|extend|inherit|implement|return|throw|raise|include|carry|live|reside|sit|belong|pass)s?\b|(?:go|come|ship|start|begin|end)(?:e?s)? (?:in|into|under|through|with|next|at|to(?= ‹))\b|ha(?:s|ve) an? )/i;
const UNTIL =
  /^(?:never|do not|don't) (commit|push|submit|finish|consider|mark|merge|open)\b.{0,40}? (?:without (?:first )?running (.+)|(?:until|unless) (.+?) pass(?:es)?)$/i;
const STATES =
  /^(?:the|this|that|it|there|these|those|they|see|an?)\b|\b(?:is|are|was|were|has|have|had|does|did|can|may|will|would|could|might)\b|^‹\d+› [a-z]+(?:s|ed) (?!only|over|instead)/i;
const SYNONYMS: [RegExp, string][] = [
  [/^(?:favou?r|opt for|default to|prefer (?:using|to use))\b/i, "prefer"],
  [
    /^(?:stick (?:to|with)|reach for|rely on|leverage|utili[sz]e|make use of|go through|go to(?= ‹)|only use|use only)\b/i,
    "use",
  ],
  [
    /^(?:live|reside|sit|belong|go|locate|store|find)(?= (?:in|into|under|next|beside|alongside|at)\b)/i,
    "put",
  ],
  [/^(?:need|require|get|carry|(?:come|ship) with)\b/i, "have"],
  [/^wrap ([^‹]+) in (?=(?:an? )?‹)/i, "wrap $1 with "],
  [/^aim for /i, "provide "],
  [/^be explicit about /i, "have explicit "],
  [/^replace (.+?) (?:with|by) (‹\d+›)/i, "prefer $2 over $1"],
];

/** Whether the words can be what a sentence is about, and not an order with a clause of its own. */
function isSubject(words: string): boolean {
  return (
    !opensWithVerb(words, true) &&
    !/^(?:never|do not|don't|avoid|no)\b|\b(?:when|if|which|so|because|where|unless|until|what|how|why|.+ (?:it|they))\b|\bthat$|,.*\b(?:you|we)$/i.test(
      words,
    ) &&
    words.split(" ").length <= 14
  );
}

/** Puts a leading verb in its plain form. */
function plain(text: string): string {
  const based = text.replace(
    /^[a-z-]+/i,
    (word) => baseOf(word) ?? word.replace(/(?<=^(?:live|reside|sit|belong|need|come))s$/i, ""),
  );
  return SYNONYMS.reduce((result, [pattern, synonym]) => result.replace(pattern, synonym), based);
}

function order(text: string, force: Force): Wording {
  const said = plain(text);
  return {
    text: said,
    mood: "order",
    force: /^prefer\b/.test(said) || /^aim\b/i.test(text) ? "soft" : force,
  };
}

/** What follows the word that forbids may be a verb in any form, or only the thing. */
function ban(object: string, force: Force, hasVerb = false): Wording {
  const bare = object.replace(/^(?:(?:the|any|direct) )*(?:use|usage) of |^calls? to /i, "use ");
  const [word = ""] = bare.split(" ");
  const isVerb = hasVerb || opensWithVerb(bare, true) || (/ing$/.test(word) && baseOf(word) && bare !== word);
  return { text: `never ${isVerb ? plain(bare) : `use ${bare}`}`, mood: "ban", force };
}

/** "X must be wrapped" orders to wrap X. "X must call Y" orders to call Y, for X. */
function withSubject(subject: string, predicate: string, isBan: boolean, force: Force): Wording {
  const [, participle, tail = ""] = PASSIVE.exec(predicate) ?? [];
  const [, outcome] =
    /^(?:pass(?:es)?|succeeds?|be (?:green|clean))\b((?: (?!‹|the|all|an?\b).*)?)$/i.exec(predicate) ?? [];
  const [, place] = /^(?:appear|occur|be present)\b(.*)/i.exec(predicate) ?? [];
  let text = predicate;
  if (outcome !== undefined && !PERSON.test(subject)) text = `run ${subject} successfully${outcome}`;
  else if (participle) text = `${baseOf(participle) ?? participle} ${subject}${tail}`;
  else if (place !== undefined) text = `use ${subject}${place}`;
  else if (!PERSON.test(subject))
    text = `${predicate} ${/^(?:\w+ )?‹/.test(subject) ? "in" : "for"} ${subject}`;
  return isBan ? ban(text, force, true) : order(text, force);
}

function readModal(text: string, force: Force): Wording | undefined {
  const [, opening = "", modal = "", not, only, predicate] = MODAL.exec(text) ?? [];
  // "`a/` holds samples and must not be edited" is about `a/`.
  const subject = opening.replace(/(?<=^‹\d+›) (?:\w+s|are) .* and$/, "");
  if (!predicate || !isSubject(subject)) return undefined;
  const isBan = Boolean(not) || / not /.test(modal);
  if (/allowed/.test(modal) && !isBan) return undefined;
  const [, place] =
    (only && /^be (?:used|called|imported) (?:in|inside|from|under) (.+)/i.exec(predicate)) || [];
  if (place) return ban(`use ${subject} outside ${place}`, force);
  if (only && /^be /.test(predicate)) return { text, mood: "statement", force };
  return withSubject(subject, predicate, isBan, force === "soft" ? force : "firm");
}

function readVerdict(text: string, force: Force): Wording | undefined {
  const [, confined, place] = CONFINED.exec(text) ?? [];
  if (confined && isSubject(confined)) return ban(`${confined} outside ${place}`, force);
  const [, owner, reserved] = /^only (‹\d+›) (?:may|can|should) ((?:import|use|call) .+)/i.exec(text) ?? [];
  if (owner) return ban(`${reserved} outside ${owner}`, force, true);
  const [, banned, isFirm, isRefused, where] = BANNED.exec(text) ?? [];
  if (banned && isSubject(banned))
    return ban(
      `${banned}${/^ (?:in|for|outside|unless|except|when)\b/.test(where ?? "") || isFirm || isRefused ? where : ""}`,
      (isFirm ?? isRefused) ? force : "soft",
    );
  const [, wanted, isRequired, when] = WANTED.exec(text) ?? [];
  if (!wanted || !isSubject(wanted)) return undefined;
  return isRequired ? order(`have ${wanted}${when}`, "firm") : order(`prefer ${wanted}${when}`, force);
}

function readCustom(text: string, force: Force): Wording | undefined {
  const isGeneral = (subject: string, isSingular: boolean): boolean =>
    isSubject(subject) &&
    !/\b(?:to|not|can|may|will|and|or|that|the|an?|of|in|for|with)$|n't$|\b(?:is|are|was|were)\b/i.test(
      subject,
    ) &&
    (force === "firm" ||
      PERSON.test(subject) ||
      (isSingular
        ? /^(?:every|each|any|all|new|an?)\b.|^everything|\bcode$/i.test(subject)
        : /^(?!the |these |old\w* |legacy |generated |some |existing |many |most |‹\d+›$).*(?:[s›]$|s (?:to|in|of) )/i.test(
            subject,
          )));
  const words = text.split(" ");
  for (let at = 1; at < Math.min(words.length, 9); at++) {
    const [, adverb = "", predicate = ""] = /^(always |never )?(.*)/.exec(words.slice(at).join(" ")) ?? [];
    const [verb = ""] = predicate.split(" ");
    const subject = words
      .slice(0, at)
      .join(" ")
      .replace(/ (?:both|all|each)$/, "");
    const isVerb =
      CUSTOM.test(predicate) ||
      (baseOf(verb) &&
        !/(?:ing|ed)$/.test(verb) &&
        /^\S+ (?:(?:an?|the|with|via|using|from) )*‹/.test(predicate));
    if (isVerb && isGeneral(subject, /[^s]s$/.test(verb)))
      return withSubject(subject, predicate, adverb === "never ", force);
  }
  const [, object, verb = "", not, rest = ""] = /^(.+?) (is|are)( never| not)? (.+)/i.exec(text) ?? [];
  const passive = `${verb} ${rest}`;
  if (!object || !isGeneral(object, verb === "is") || !baseOf(PASSIVE.exec(passive)?.[1] ?? ""))
    return undefined;
  // "Symlinks are not followed" tells what the program does.
  return not === " not" && force !== "firm" ? undefined : withSubject(object, passive, Boolean(not), force);
}

/** Reads one clause. */
export function wordingOf(said: string, given: Force = "plain"): Wording {
  let [text, force] = [said, given];
  for (
    let opener = OPENERS.find(([each]) => each.test(text));
    opener;
    opener = OPENERS.find(([each]) => each.test(text))
  ) {
    text = text.replace(opener[0], "");
    if (force !== "soft" && opener[1] !== "plain") force = opener[1];
  }
  if (EXCUSES.test(text)) return { text, mood: "statement", force };
  const [, work, owed, otherWork, otherOwed] = WITHOUT.exec(text) ?? [];
  if (work ?? otherWork) return order(`have ${owed ?? otherOwed} for ${work ?? otherWork}`, "firm");
  const [, unfinished, lacking] =
    /^(.+?) (?:is|are)(?: not|n't) (?:complete|done|finished) (?:without|until (?:there is|it has)) (.+)/i.exec(
      text,
    ) ?? [];
  if (unfinished) return order(`have ${lacking} for ${unfinished}`, "firm");
  const [, moment, run, passed] = UNTIL.exec(text) ?? [];
  if (moment) return order(`run ${run ?? `${passed} successfully`} before you ${moment}`, "firm");
  const [, skipped] =
    /^(?:never|do not|don't) (?:skip|omit|forget) ((?:type|doc|test|the change|return).*)/i.exec(text) ?? [];
  if (skipped && !/^tests?\b/i.test(skipped)) return order(`have ${skipped}`, "firm");
  const [, forbidden] = FORBIDS.exec(text) ?? [];
  if (forbidden)
    return ban(forbidden, force, /^(?:we |you )?(?:never|do)/i.test(text) && opensWithVerb(forbidden));
  const [, shunned] = /^(?:minimi[sz]e|limit the|discourage) (.+)/i.exec(text) ?? [];
  if (shunned) return ban(shunned, "soft");
  const [, leftover] =
    /^(?:remove|delete|strip|clean up) (.+?) before (?:you )?(?:commit|push|submit|merg|finish)/i.exec(
      text,
    ) ?? [];
  if (leftover) return ban(leftover, force);
  const [, spared, alone] =
    /^(?:hands off:? (.+)|leave (.+) (?:alone|untouched|unchanged))/i.exec(text) ?? [];
  if (spared ?? alone) return ban(`edit ${spared ?? alone}`, force);

  const read = readModal(text, force) ?? readVerdict(text, force) ?? readCustom(text, force);
  if (read) return read;
  const own = text.replace(/^we /i, "");
  const isStatement = STATES.test(
    text.replace(/ (?:that|which|when|if|where|unless|to|so|even|once|after|before)\b.*| ?\(.*/i, ""),
  );
  const isOrder =
    opensWithVerb(own, isStatement) ||
    /^aim for /i.test(own) ||
    SYNONYMS.slice(0, 2).some(([each]) => each.test(own));
  // "Make sure you've added tests" and "consider adding tests".
  const isInflected =
    text !== said && force !== given && /^\w+(?:ed|ing) /.test(text) && baseOf(text.split(" ")[0] ?? "");
  if (isOrder || isInflected) return order(own, force);
  // An item of a checklist: "tests added".
  const [, ticked, done = "", where = ""] =
    /^(.+?) ((?:added|updated|included|written|documented|regenerated)(?: ?\/ ?\w+| or \w+)?)( .*)?$/i.exec(
      text,
    ) ?? [];
  if (ticked && !isStatement && isSubject(ticked))
    return order(`${baseOf(/\w+/.exec(done)?.[0] ?? "")} ${ticked}${where}`, "soft");
  // No list has every verb. "Guard the map with `mu`" opens with one.
  if (!isStatement && /^[a-z]+(?<![^s]s|ed|ing) (?:the|an?|all|every|each|with|using|via) /i.test(text))
    return order(text, force);
  return { text, mood: isStatement || /n't\b/.test(text) ? "statement" : "fragment", force };
}
