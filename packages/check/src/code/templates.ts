// What templates ask of the program around them.
import { isTemplate, type Mention, Source } from "./source.js";

/** The templates whose tags hold the program's own language. */
const HOSTS = [
  { files: /\.erb$/, language: "ruby", extension: ".rb" },
  { files: /\.[hl]?eex$/, language: "elixir", extension: ".ex" },
];
const TAG_OR_TEXT = /<%(?!%)[\s\S]*?%>|[^\n]/g;
const REGISTRATION = /^\s*@[\w.]+\.(?:\w*filter|\w*tag)\b/m;

/** A template's code as a file of that language, with every line in its place. Any other file is as it was. */
export function programIn(source: Source): Source {
  const { path, role, facts } = source;
  const host = HOSTS.find(({ files }) => files.test(path));
  if (!host) return source;
  const text = source.code.replace(TAG_OR_TEXT, (each) => (each.length > 1 ? each : " "));
  return new Source({ path: path + host.extension, role, language: host.language }, text, facts);
}

/** Whether a Python definition is offered to templates as a filter or a tag, by its own name. */
export function isRegistered(definition: string, name: string): boolean {
  const [decorators = ""] = definition.split(/^\s*def /m);
  const given = /(?:\bname=|(?:filter|\.tag)\()["'](\w+)/.exec(decorators)?.[1];
  return REGISTRATION.test(decorators) && (given ?? name) === name;
}

/** Whether a name stands as a filter or a tag, as Django and Jinja write them. */
export const isFilterOrTag = ({ source, before }: Mention): boolean =>
  isTemplate(source.path) && /\{[{%](?:(?![}%]\}).)*[^|]\|\s*$|\{%-?\s*(?:filter\s+)?$/.test(before);
