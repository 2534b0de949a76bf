import type { SyntaxNode } from "@firstread/syntax/internal";
import type { ChangedFile } from "../changed-file.js";
import { type Checker, found, isInStyledLanguage, UNRELATED } from "../checker.js";
import { ancestor, child, isComment, isFunction, isInInlineTest, siblingsBefore } from "../code/nodes.js";
import { limitsOf } from "../reading/limits.js";
import { SPANS, spansIn } from "../reading/spans.js";
import type { Evidence } from "../work.js";

/** Whether a definition has what is asked; undefined where the language gives no sure answer. */
type Requirement = (node: SyntaxNode, file: ChangedFile) => boolean | undefined;

const DOCS =
  /\b(?:(?:google|numpy|sphinx)[- ]style )?(?:docstrings?|doc ?comments?|documentation comments?|(?:js|ts|java|go|rust|php|k)doc(?: comments?| blocks?)?|^document(?= (?:all |every |each |new )*(?:every|public|exported|functions?|methods?|class)))/i;
const TYPES =
  /\btype (?:hints?|annotations?)|\b(?:explicit )?return types?(?: annotations?)?|^annotate(?= (?:all |every )?(?:public )?function)/i;
const FILLER =
  /\b(?:all|every|each|new|an?|public|exported|exposed|functions?|methods?|class(?:es)?|types?|structs?|objects?|symbols?|identifiers?|items?|members?|apis?|signatures?|parameters?|arguments?|return|values?|have|add|use|write|include|provide|declare|specify|document|for|on|to|with|proper|full|complete|clear|informative|concise|brief|short|everything|explicit)\b/gi;
const TYPE_DEFINITION =
  /^(?:class_(?:definition|declaration)|type_spec|(?:struct|enum|trait)_item|interface_declaration)$/;
const WRAPPER =
  /^(?:export_statement|decorated_definition|type_declaration|variable_declarator|lexical_declaration)$/;

function nameOf(node: SyntaxNode): string | undefined {
  return child(node.parent?.type === "variable_declarator" ? node.parent : node, "name")?.text;
}

function outermost(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  return parent && WRAPPER.test(parent.type) && !parent.text.startsWith("type (") ? outermost(parent) : node;
}

function isPublic(node: SyntaxNode, name: string, family: string | undefined): boolean {
  const owner = ancestor(node, ({ type }) => /^class_(?:definition|declaration)$/.test(type));
  if (owner && !isPublic(owner, nameOf(owner) ?? "_", family)) return false;
  const head = node.text.slice(0, node.text.indexOf(name));
  if (family === "python") return !name.startsWith("_");
  if (family === "go")
    return /^[A-Z]/.test(name) && !/\b[a-z]\w*(?:\[.*\])?\)$/.test(child(node, "receiver")?.text ?? "");
  if (family !== "javascript") return /\b(?:pub|public) /.test(head);
  return owner
    ? !/private|protected/.test(head) && !/^[_#]|^constructor$/.test(name)
    : outermost(node).type === "export_statement";
}

const hasDocs: Requirement = (node, { family }) => {
  // An override inherits its documentation.
  if (/@(?:overload|override|Override|\w+\.setter)\b|\boverride /.test(outermost(node).text.slice(0, 200)))
    return undefined;
  if (family === "python")
    return child(node, "body")?.children.find((each) => !isComment(each))?.children[0]?.type === "string";
  const outer = outermost(node);
  const before = siblingsBefore(outer).filter(
    ({ type }) => type.trim() !== "" && type !== "attribute_item" && type !== "decorator",
  )[0];
  if (before && /signature/.test(`${before.type} ${before.children.at(-1)?.type}`)) return undefined;
  return before !== undefined && isComment(before);
};

const hasTypes: Requirement = (node, { language }) => {
  if (!isFunction(node) || !/^(?:python|typescript|tsx)$/.test(language)) return undefined;
  const parameters = child(node, "parameters")?.children ?? [];
  const isUntyped = ({ type, text }: SyntaxNode): boolean =>
    /^(?:identifier|default_parameter)$/.test(type) && !/^(?:self|cls)$/.test(text);
  if (language === "python" && parameters.some(isUntyped)) return false;
  if (child(node, "return_type")) return true;
  return language === "python" && nameOf(node) !== "__init__" ? false : undefined;
};

const hasReturnType: Requirement = (node, { language }) =>
  isFunction(node) &&
  /^(?:python|typescript|tsx)$/.test(language) &&
  !/^(?:constructor|__init__)$/.test(nameOf(node) ?? "") &&
  !child(node.parent, "type")
    ? child(node, "return_type") !== undefined
    : undefined;

async function newDefinitions(
  file: ChangedFile,
  takesTypes: boolean,
): Promise<{ node: SyntaxNode; name: string }[]> {
  if (file.addedCode.length === 0) return [];
  const added = new Set(file.added.map(({ line }) => line));
  return ((await file.nodes("after")) ?? []).flatMap((node) => {
    const isDefinition =
      added.has(node.line) && (isFunction(node) || (takesTypes && TYPE_DEFINITION.test(node.type)));
    const name = isDefinition ? nameOf(node) : undefined;
    const isNested =
      name &&
      ancestor(node, (above) => isFunction(above) || above.type === "ERROR" || above.type === "object");
    return name && !isNested && !(file.family === "rust" && isInInlineTest(node)) ? [{ node, name }] : [];
  });
}

const EACH = new RegExp(
  `^(?:call|have|derive|include|declare|start with|add) (?:an? |the )?(${SPANS})(?: (?:tag|annotation|attribute|decorator|comment))?(?: in (?:its|their) \\w+| at the (?:start|top|beginning))? (?:for|in|of|on|to) (?:every|each|all)(?: new)?( public| exported)? (test|function|struct|class)(?:es|s| functions?)?$`,
  "i",
);

/** A definition with the comments and attributes above it. */
function fullText(node: SyntaxNode): string {
  const outer = outermost(node);
  const above = siblingsBefore(outer);
  const end = above.findIndex(
    (each) => !isComment(each) && !/^(?:attribute_item|decorator)$/.test(each.type),
  );
  return [...above.slice(0, end < 0 ? undefined : end), outer].map(({ text }) => text).join("\n");
}

/** "Every test calls `t.Parallel()`" and "all public structs derive `Debug`". */
export const checkEachDefinition: Checker = (clause) => {
  const [, list, onlyPublic, kind] = (clause.mood === "order" && EACH.exec(clause.text.toLowerCase())) || [];
  if (!list) return undefined;
  const marks = spansIn(list, clause).map((span) => /[@\w.:]{3,}/.exec(span)?.[0] ?? span);
  const limits = limitsOf(clause, "");
  const isOfKind = (node: SyntaxNode, name: string): boolean => {
    if (kind === "test") return isFunction(node) && /^test(?!main$)/i.test(name);
    return kind === "function"
      ? isFunction(node)
      : node.type.startsWith(kind ?? "") || child(node, "type")?.type === `${kind}_type`;
  };
  return {
    limits,
    async run(view) {
      const [good, bad]: [Evidence[], Evidence[]] = [[], []];
      const role = kind === "test" ? "test" : "source";
      for (const file of view.files.filter(
        (each) => each.role === role && isInStyledLanguage(each, limits, view),
      )) {
        for (const { node, name } of await newDefinitions(file, true)) {
          if (
            !isOfKind(node, name) ||
            (onlyPublic && !isPublic(node, name, file.family)) ||
            file.before.includes(name)
          )
            continue;
          const has = marks[/ or /.test(list) ? "some" : "every"]((mark) => fullText(node).includes(mark));
          (has ? good : bad).push({
            path: file.path,
            line: node.line,
            note: `the new definition ${has ? "has" : "lacks"} it`,
          });
        }
      }
      if (bad.length > 0) return found("ignored", bad);
      return good.length > 0 ? found("followed", good) : UNRELATED;
    },
  };
};

/** "Public functions need docstrings" and "always add type hints". Only new definitions are held to it. */
export const checkDefinitions: Checker = (clause) => {
  // Under the heading "Type annotations", "required for public functions" is a whole rule.
  const isBare = /^required\b/i.test(clause.text);
  const text = isBare ? `${clause.context.at(-1)} ${clause.text.slice("required".length)}` : clause.text;
  const subject = DOCS.test(text) ? DOCS : TYPES;
  const isAsked =
    clause.mood === "order" ||
    (clause.mood === "fragment" && (isBare || /\b(?:all|every\w*|on|for)\b/i.test(text)));
  if (!subject.test(text) || !isAsked) return undefined;
  const requirement = subject === DOCS ? hasDocs : /return type/i.test(text) ? hasReturnType : hasTypes;
  const limits = limitsOf(
    clause,
    text
      .replace(new RegExp(subject, "gi"), "")
      .replace(FILLER, "")
      .replace(/(?<=^| )(?:in|of)(?= *$)/, ""),
  );
  // "Docstrings must be in the imperative" is about their form, which having one does not show.
  if (limits.hasUnread && !/\b(?:where|when|unless|except|if)\b/i.test(text)) return undefined;
  const takesTypes =
    subject === DOCS && (!/\b(?:functions?|methods?)\b/i.test(text) || /\b(?:class|type)/i.test(text));
  const isForAll =
    /\b(?:all|every) (?:new )?(?:functions?|methods?)/i.test(text) ||
    (subject === TYPES && !/public|export/i.test(text));
  return {
    limits,
    async run({ files, allFiles }) {
      const [good, bad]: [Evidence[], Evidence[]] = [[], []];
      for (const file of files.filter(({ role }) => role === (limits.role ?? "source"))) {
        for (const { node, name } of await newDefinitions(file, takesTypes)) {
          if (!isForAll && !isPublic(node, name, file.family)) continue;
          const has = requirement(node, file);
          const word = new RegExp(`\\b${name.replace(/\W/g, "")}\\s*[(<=:[{]`);
          const isOld = allFiles.some(({ removed }) => removed.some((line) => word.test(line.text)));
          if (has) good.push({ path: file.path, line: node.line, note: "the new definition has it" });
          else if (has === false && !isOld)
            bad.push({
              path: file.path,
              line: node.line,
              note: `the new definition lacks ${subject === DOCS ? "its doc comment" : "types"}`,
            });
        }
      }
      if (bad.length > 0) return found("ignored", bad);
      return good.length > 0 ? found("followed", good) : UNRELATED;
    },
  };
};
