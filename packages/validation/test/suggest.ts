import { readTestSource } from "../src/read-folder.js";
import { suggestCommands } from "../src/suggest-commands.js";

/** `tests` maps each related test to the names of its closest cases; a name may be preceded by `suite > `. */
export async function suggestionsIn(root, { targets = [], tests = {}, settings = {} }) {
  const source = await readTestSource(root, Object.keys(tests));
  const findCase = (path, wanted) => {
    const { testCases } = source.facts(source.fileId(path));
    const found =
      testCases.find(({ name, suites }) => [...suites, name].join(" > ") === wanted) ??
      testCases.find(({ name }) => name === wanted);
    if (!found) throw new Error(`${path} has no case ${wanted}`);
    return found;
  };
  return suggestCommands(
    { ...source, settings },
    {
      targets,
      tests: Object.entries(tests).map(([path, names]) => ({
        path,
        cases: names.map((name) => findCase(path, name)),
      })),
    },
  );
}

export const suggestIn = async (root, input) => (await suggestionsIn(root, input)).commands;

/** The suggestions as `command` or `folder$ command`. */
export async function linesIn(root, input) {
  return (await suggestIn(root, input)).map(({ cwd, command }) =>
    cwd === "." ? command : `${cwd}$ ${command}`,
  );
}
