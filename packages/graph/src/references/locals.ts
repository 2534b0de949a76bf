// What the text around a use says of a variable. The facts hold no variables, as they would double the index.

const escaped = (name: string): string => name.replace(/\W/g, "\\$&");

/** Whether a function's text binds a name of its own, as a parameter or a variable. */
export function bindsLocally(body: string, name: string, language: string): boolean {
  const word = `(?<![\\w$.])${escaped(name)}(?![\\w$])`;
  const shapes = [
    `\\b(?:const|let|var|val|final|local|for|as|catch)[ (]+(?:mut )?(?:[[{(]?[\\w\\s,:]*[,{[(]\\s*)?${word}`,
    `^[ \\t]*(?:\\w+, *)*${word}(?:, *\\w+)* *(?::[^=\\n]+)?:?=(?![=>])(?![^\\n]*,$)`,
    `${word}(?:, *\\w+)* *:=`,
    `${word}\\s*=>|\\([\\w\\s,{}:]*${word}[\\w\\s,{}:]*\\)\\s*=>`,
    `\\b(?:def|function|func|fn|fun|lambda)\\b(?: \\([^()]*\\))?[^(\\n]*\\((?:[^()]*[,{]\\s*|\\s*)\\**${word}`,
    language === "python" ? `\\blambda [^:]*${word}` : `[(,]\\s*${word}\\??: `,
  ];
  return new RegExp(shapes.join("|"), "m").test(body);
}

const TYPE = String.raw`((?:\w+(?:\.|::))*[A-Z]\w*)`;

/** The type that the nearest declaration of a variable or field gives it: the last before `index`, or else the first. */
export function declaredType(
  text: string,
  index: number,
  variable: string,
  language: string,
): string | undefined {
  const word = `(?<![\\w])[$@]?${escaped(variable)}\\b`;
  const goType = String.raw`((?:\w+\.)?\w+)`;
  const shapes =
    language === "go"
      ? [
          `${word} +\\*?${goType}(?=[,)\\n])`,
          `${word} :?= &?${goType}\\{`,
          `${word} :?= (\\w+\\.)?[Nn]ew(\\w+)\\(`,
        ]
      : [
          `${word}[?!]?: *(?:&(?:mut )?)?${TYPE}(?![\\w[(.])`,
          `\\b${TYPE}(?:<[^<>\\n]*>)?[?*&]? [*&]?${word}(?= *[;=,){])`,
          `${word} = (?:await )?(?:new )?${TYPE}(?:<[^<>\\n]*>)?(?:\\(|\\.new\\b|::new\\b)`,
        ];
  // An assignment of anything else hides the declarations before it.
  const pattern = new RegExp([...shapes, `${word} :?= `].join("|"), "g");
  const declarations = [...text.matchAll(pattern)].map((match) => ({
    at: match.index,
    type: match.slice(1).filter(Boolean).join("").replaceAll("::", "."),
    isField: /(?:this|self)(?:\.|->)$/.test(text.slice(Math.max(0, match.index - 6), match.index)),
  }));
  const before = declarations.filter(({ at, type, isField }) => at < index && (type || !isField));
  return (before.at(-1) ?? declarations[0])?.type || undefined;
}
