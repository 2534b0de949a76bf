import type { TaskType } from "@firstread/contracts";

/**
 * How a kind of task shows in a title. Lists are comma-separated whole words and phrases, and a final
 * `*` stands for any ending. They are plain text because compiling them as patterns takes milliseconds.
 */
interface Cues {
  type: TaskType;
  /** Openings that state the request. */
  openings: string;
  /** Words anywhere in the title. */
  words: string;
  /** Text anywhere in the title, for scripts where spaces don't mark off a word's stem. */
  fragments: string;
}

/** In order of precedence: "review the fix" is a review, and "refactor the error handling" is no bug. */
export const CUES: readonly Cues[] = [
  {
    type: "review",
    openings:
      "review,code review,audit,look over,proofread,double check,check my,check this,check these," +
      "revisa,revisar,relis,relire,revue,überprüfe,prüfe,rivedi,проверь",
    words: "review my,review this,review these",
    fragments: "审查,评审,審查,レビューし,レビューを,리뷰해,검토,ревью,راجع,समीक्षा",
  },
  {
    type: "explain",
    openings:
      "explain,describe the,describe how,describe what,summarize,summarise,walk me,help me understand,understand,show me,tell me,find where," +
      "how,where is,where are,where do,where does,what,what's,where's,which,who calls,why,question,explica*,explí*,expliqu*,erklär*,spiega*," +
      "cómo,como funciona,comment fonctionne,comment marche,wie funktioniert,wie wird,come funziona,dónde," +
      "onde,où,wo wird,wo ist,jelaskan,giải thích,wyjaśnij,где",
    words: "",
    fragments:
      "解释,解釋,讲解,如何工作,怎么工作,是如何,是怎么,在哪,説明して,教えて,どこで,仕組み,설명해,어디,объясни,как работает,اشرح,समझा",
  },
  {
    type: "refactor",
    openings:
      "refactor*,refator*,refaktor*,rename,extract,move,split,simplify,clean up,cleanup,tidy,restructure,reorganize," +
      "reorganise,deduplicate,consolidate,inline,decouple,rewrite,migrate from,migrate to,migrate the," +
      "replace,deprecate,remove,drop,delete,chore,bump,upgrade,simplifica,simplificar,simplifier,simplifie",
    words:
      "refactoring of,be refactored,needs refactoring,dead code,be renamed,be moved,refaktor*,rifattorizz*," +
      "renombr*,renome*,renomm*,umbenenn*,rinomin*,vereinfach*,tái cấu trúc",
    fragments:
      "重构,重構,重命名,简化,リファクタ,名前を変更,리팩터,리팩토,рефактор,переимен,упрост,إعادة هيكلة",
  },
  {
    type: "bug_fix",
    openings: "fix,fixes,fixed,bug,bugfix,hotfix,debug,repair,resolve,regression,prevent,crash",
    words:
      "bug,bugs,fix,crash*,fail*,broke*,break,breaks,regression,incorrect*,wrong*,invalid,unexpected*," +
      "inconsisten*,throw*,raise*,panic*,segfault,hang,hangs,leak*,deadlock,flaky,cannot,unable,ignores," +
      "ignored,missing,false positive,false negative,no longer,not,corrig*,corrij*,arregl*,consert*,répar*," +
      "beheb*,reparier*,corregg*,risolv*,absturz,stürzt,erreur*,erro,falla,fallo,falha,plante,bogue,napraw*," +
      "błąd,perbaiki,hata*,düzelt*,sửa,lỗi,no funciona,não funciona,non funziona,ne fonctionne,ne marche,nicht",
    fragments:
      "error,exception,n't,fehler,修复,修復,修正,错误,錯誤,报错,崩溃,异常,失败,无法,不能,バグ,エラー,不具合,直して,クラッシュ," +
      "失敗,できない,버그,오류,에러,고쳐,실패,исправ,почин,ошибк,падает,не работает,виправ,помилк,خطأ,إصلاح,أصلح,त्रुटि,ठीक कर,แก้",
  },
  {
    type: "feature",
    openings:
      "add,adding,implement*,support,allow,create,introduce,enable,provide,expose,build,make,let,extend," +
      "improve,update,document,write,new,feat,feature,enh,enhancement,proposal,rfc,añad*,agreg*,implément*," +
      "adicion*,ajout*,füge,aggiung*,dodaj,tambah*,thêm",
    words:
      "support*,feature,option to,ability to,way to,would be,should accept,add,allow,hinzu*,permit*,permett*," +
      "unterstütz*,implementier*,ekle*",
    fragments:
      "添加,新增,增加,实现,實現,支持,支援,追加,実装,対応,추가,구현,지원,добав,реализ,поддерж,додай,إضافة,أضف,जोड़,เพิ่ม",
  },
];

/** Verbs that ask for new behaviour. Most are nouns too, as in "Sort order is lost", and so are no openings. */
export const REQUEST_VERBS =
  "show,display,hide,list,sort,group,include,ask,offer,give,send,notify,warn,remember,save,store,track," +
  "log,export,import,highlight,link,limit,require,put,pick,retry,redirect,open,mark,translate,print";

/** Words that follow a verb, and not a noun. */
export const OBJECT_OPENINGS = "the,a,an,all,each,every,only,their,its,my,our,them,it,how,which,whether,who";

/** Verbs that make a title a statement. */
export const STATING_VERBS = "is,are,was,were,has,have,does,do,gets,shows,returns,takes,stops,loses,stays";

/** Wishes that open with no verb. */
export const WISHES =
  "should be able,should have,should offer,should let,i want a,i want an,we need a,we need an";

/** Politeness that hides how a request opens. */
export const POLITE_OPENINGS =
  "please,can you,could you,would you,can we,could we,i'd like to,i'd like you to,i would like to,i want to," +
  "i want you to,i need to,i need you to,we need to,we want to,we should,let's,help me,task:,todo:";

/** Verbs that make a title a statement about a fault, whatever its first word. */
export const FAULT_VERBS =
  "fails,crashes,breaks,throws,raises,is broken,doesn't work,does not work,not working";

/** Text in an issue's body that marks a wish. */
export const FEATURE_PHRASES =
  "feature request,solution you'd like,be nice,be great,be useful,be very useful,be good,be helpful," +
  "be convenient,i propose,i'd like,i would like,new feature,proposed solution,use case,use-case";

/** Text in an issue's body that marks a fault. */
export const BUG_PHRASES =
  " bug,to reproduce,expected behavio,actual behavio,expected result,actual result,actual outcome," +
  "regression, fails, crash,error:,exception:";
