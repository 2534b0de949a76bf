import type { TaskAnalysis } from "@firstread/contracts";
import { hasFragment, opensWith, plainRequest, spaced, statesFault } from "./task-type.js";

type Subject = NonNullable<TaskAnalysis["subject"]>;

interface SubjectCues {
  subject: Subject;
  /** The end of a noun phrase that names this kind of file. */
  head: RegExp;
  /** A title that asks for it with no help from an editing verb. */
  request: RegExp;
  /** The noun in other languages. */
  foreign: RegExp;
}

const SUBJECTS: readonly SubjectCues[] = [
  {
    subject: "test",
    head: /(?:^| )(?:tests?(?: (?:cases?|suite|files?|coverage))?|specs|\S*(?:\btest_\w+(?:\.py)?|[._](?:test|spec)\.\w+|\btests?\/\S+|conftest\.py))$/,
    request: /^tests?(?:\([^)]*\))?: |^(?:deflake|unskip|flaky .*tests?)\b|\btest\w* (?:is|are) flaky\b/,
    foreign:
      /测试(?:用例)?$|測試$|テストを|테스트(?:를| 수정| 추가)|^\S+ (?:\S+ ){0,2}(?:тест(?:ы|а)?|pruebas?|test[es]{0,2})(?: |$)/,
  },
  {
    subject: "docs",
    head: /(?:^| )(?:readme|changelog|docs?|documentation|tutorial|guide|faq|release notes|man ?page|\S+\.(?:mdx?|rst|adoc)|docs?\/\S*)(?: (?:file|page|section|entry|entries))?$/,
    request:
      /^docs?(?:\([^)]*\))?: (?:add|fix|update|clarify|correct|improve|remove|mention)|^document (?:the|how|that|what|why|all|our)\b/,
    foreign: /readme|changelog|文档|文檔|ドキュメント|문서|документаци|documenta[cçzt]|dokumentation/,
  },
  {
    subject: "config",
    head: /(?:^| )(?:ci(?: (?:config\w*|pipeline|workflow|matrix|job|build))?|github (?:actions?|workflows?)(?: workflow)?|(?:release|publish|deploy) workflow|dockerfile|makefile|gemfile|tsconfig\S*|package\.json|pom\.xml|go\.mod|setup\.cfg|requirements\S*\.txt|\S+\.(?:toml|ya?ml|ini|gradle)|\S+\.config\.\w+|\.\w+(?:rc|ignore)\S*|(?:eslint|prettier|biome|webpack|vite|vitest|jest|babel|typescript|ruff|lint|linter|build|docker|nginx) config(?:uration)?)(?: file)?$/,
    request:
      /^(?:ci|build\(deps\S*|chore\(deps\S*): |^(?:bump|upgrade|pin) .*(?:\bversions?\b|\bdependenc|\bto v?\d)/,
    foreign: /(?:^|[^a-z])ci(?:[^a-z]|$)|dockerfile|makefile|package\.json|tsconfig/,
  },
];

const EDITING_VERBS =
  "fix,update,edit,change,correct,improve,rewrite,clarify,add,write,create,remove,delete,drop,bump,upgrade,pin,set," +
  "enable,disable,skip,translate,refactor,rename,split,extend,increase,speed up,clean up,repair,stabilize," +
  "stabilise,mention,document,run,cache";
const FOREIGN_OPENINGS =
  "обнов*,исправ*,почин*,добав*,напиш*,actualiz*,actualis*,atualiz*,aktualisier*,aggiorn*,mets à jour," +
  "mettre à jour,mettez à jour,corrig*,arregl*,añad*,ajout*,reparier*";
const FOREIGN_VERBS = "更新,修改,修复,修正,升级,补充,添加,编写,追加,直して,수정,업데이트,추가";
/** Every `request` holds one of these, which spares most titles the patterns. */
const REQUEST_HINTS = "test,flak,unskip,doc,ci:,(deps,bump ,upgrade ,pin ";
const FAULT_REPORT = /^(?:typos?|(?:broken|dead) links?|outdated \w+|spelling \w+) in (.+)/;
/** Where the object of the verb ends. */
const CLAUSE =
  /[,;:] | (?:so|because|when|while|if|that|which|after|before|by|with|without|about|and|but|since|as|from|for|on|of|under|during|using|instead)\b/;
/** What a piece of text is about, when its place follows: "the typo about coupons in the README". */
const TOPIC = /(?<=\b(?:typo|note|section|sentence|paragraph)s?) (?:about|on) .{1,80}?(?= (?:in|to) )/;
/** Objects that are program behaviour, so that a file named after them is its input and not the thing to edit. */
const BEHAVIOUR =
  /\b(?:support|crash|bug|pars(?:er|ing)|handling|option|flag|ability|exception|detection|rendering|formatting)\b|\werror\b/;

/** Documentation that lives in source files. */
const IN_SOURCE = /\b(?:(?:js|ts|java|go|rust|php|k)doc|docstring|doc[ -]?(?:comment|block))s?\b/;

/** The kind of file that a title asks to change, when that is a test, a doc or a config file. */
export function findSubject(title: string): Subject | undefined {
  const request = plainRequest(title)
    .replace(/[`"']/g, "")
    .split(/[.!?。](?: |$)/, 1)
    .join("")
    .trim();
  const words = spaced(request);
  if (statesFault(words) || IN_SOURCE.test(request)) return undefined;
  const asked = hasFragment(request, REQUEST_HINTS) && SUBJECTS.find((cues) => cues.request.test(request));
  if (asked) return asked.subject;
  if (opensWith(words, FOREIGN_OPENINGS) || hasFragment(words, FOREIGN_VERBS)) {
    return SUBJECTS.find((cues) => cues.foreign.test(request))?.subject;
  }
  const object = opensWith(words, EDITING_VERBS)
    ? request.slice(request.indexOf(" ") + 1)
    : FAULT_REPORT.exec(request)?.[1];
  if (object === undefined) return undefined;
  // "Fix the test in a.ts" names the file by its object, "fix a typo in the README" by its place.
  const [thing = "", ...places] = (object.replace(TOPIC, "").split(CLAUSE, 1)[0] ?? "").split(
    / (?:in|to|into) /,
  );
  const named = (phrase: string): Subject | undefined =>
    SUBJECTS.find((cues) => cues.head.test(phrase))?.subject;
  if (named(thing) || BEHAVIOUR.test(thing)) return named(thing);
  return places.map(named).find(Boolean);
}
