import { type Convention, declareRoute, models, uses } from "./convention.js";

const CLASS = /^(?:public |open |final |export )*class /m;

/** Spring, with JPA and Thymeleaf; NestJS marks its routes in the same way. */
export const SPRING: Convention[] = [
  {
    languages: "java kotlin typescript",
    pattern:
      /@(?:(Get|Post|Put|Patch|Delete|Request)Mapping|(Get|Post|Put|Patch|Delete)(?=\())(?:\(\s*(?:(?:value|path)\s*=\s*)?[{[]?\s*["']([^"'\n]*))?/g,
    read(out, [, method, nestMethod, path = ""], index) {
      const classAt = out.text.search(CLASS);
      if (index < classAt) return;
      const prefix = /@(?:RequestMapping|Controller)\([^"')]*["']([^"'\n]*)/.exec(
        out.text.slice(0, classAt),
      )?.[1];
      declareRoute(out, index, method ?? nestMethod ?? "", prefix ?? "", path);
    },
  },
  {
    languages: "java kotlin",
    pattern: /(?:\breturn |\bModelAndView\()"([\w/-]+)"/g,
    read(out, [, view = ""], index) {
      if (out.text.includes("@Controller")) out.useKey("view", view, index);
    },
  },
  uses("view", "markup", /\bth:(?:replace|insert)="~?\{?([\w/-]+)/g),
  uses("text", "html", /#\{([\w.]+)/g),
  uses("setting", "java kotlin", /"\\?\$\{([\w.-]+)/g),
  models(
    "java kotlin",
    /@(?:Table|Entity)\(\s*(?:name|tableName)\s*=\s*"(\w+)|@Entity\b[^{;]{0,300}?\bclass (\w+)/g,
  ),
];
