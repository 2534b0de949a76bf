/** A JavaScript test runner. */
export interface Tool {
  name: "vitest" | "jest" | "mocha" | "node" | "bun" | "playwright";
  /** Matches the word that starts it in a script. */
  program: RegExp;
  /** A word that must follow for the program to be running tests. */
  testWord?: string;
  /** A test that imports this module is written for this runner. */
  module?: string;
  /** The package that provides it. */
  dependency?: string;
  configFiles: readonly string[];
  /** Flags of a test script that its tests may depend on. The rest, such as watching and coverage, are dropped. */
  keptSwitch: RegExp;
  keptOption: RegExp;
  /** Dropped flags that take a value, which must not be mistaken for a test path. */
  droppedOption: RegExp;
  /** Options, kept or dropped, that take every word up to the next flag. */
  listOption?: RegExp;
}

const configs = (name: string): string[] =>
  ["ts", "js", "mts", "mjs", "cts", "cjs", "json"].map((extension) => `${name}.${extension}`);

/** Where a package depends on several and nothing else decides, the earlier one is taken. */
export const TOOLS: readonly Tool[] = [
  {
    name: "vitest",
    program: /(?:^|\/)vitest(?:\.mjs)?$/,
    module: "vitest",
    dependency: "vitest",
    configFiles: configs("vitest.config"),
    keptSwitch: /^--(?:globals|dom|typecheck|no-isolate|no-threads|no-file-parallelism|browser[\w.]*)$/,
    keptOption: /^(?:-c|-r|--(?:config|root|dir|environment|mode|pool|project|workspace|test-?[tT]imeout))$/,
    droppedOption: /^(?:-t|--(?:reporter|outputFile|exclude|shard|maxWorkers|retry|bail|testNamePattern))$/,
  },
  {
    name: "jest",
    program: /(?:^|\/)jest(?:\.js)?$|^(?:react-scripts|craco)$/,
    module: "@jest/globals",
    dependency: "jest",
    configFiles: configs("jest.config"),
    keptSwitch: /^(?:-i|--(?:runInBand|forceExit))$/,
    keptOption:
      /^(?:-c|--(?:config|env|testEnvironment|rootDir|roots|preset|projects|selectProjects|setupFiles(?:AfterEnv)?|testTimeout|testMatch|testRegex))$/,
    droppedOption:
      /^(?:-t|-w|--(?:reporters|maxWorkers|shard|outputFile|coverage[A-Z]\w+|testNamePattern|testPathIgnorePatterns))$/,
    listOption:
      /^--(?:roots|projects|selectProjects|setupFiles(?:AfterEnv)?|testMatch|testRegex|reporters|coverageReporters|\w+IgnorePatterns)$/,
  },
  {
    name: "mocha",
    program: /(?:^|\/)(?:_|ts-)?mocha(?:\.js)?$/,
    dependency: "mocha",
    configFiles: [...configs(".mocharc"), ".mocharc.jsonc", ".mocharc.yml", ".mocharc.yaml"],
    keptSwitch: /^--(?:exit|check-leaks|delay|expose-gc|no-config|no-package|experimental-[\w-]+)$/,
    keptOption:
      /^(?:-[rutnp]|--(?:require|ui|timeout|config|file|loader|import|node-option|globals?|compilers|opts|experimental-(?:loader|specifier-resolution)))$/,
    droppedOption:
      /^(?:-[ROgfsj]|--(?:reporter(?:-options?)?|grep|fgrep|slow|jobs|extension|ignore|exclude|retries))$/,
  },
  {
    name: "node",
    program: /^(?:node|tsx)$/,
    testWord: "--test",
    module: "node:test",
    configFiles: [],
    keptSwitch:
      /^--(?:experimental-(?!test-coverage)[\w-]+|expose-gc|test-force-exit|enable-source-maps|no-warnings)$/,
    keptOption:
      /^(?:-[rC]|--(?:require|import|(?:experimental-)?loader|conditions|env-file[\w-]*|test-(?:timeout|global-setup|concurrency)|tsconfig))$/,
    droppedOption: /^--test-(?:reporter[\w-]*|name-pattern|skip-pattern|shard|coverage-\w+)$/,
  },
  {
    name: "bun",
    program: /^bun$/,
    testWord: "test",
    module: "bun:test",
    configFiles: [],
    keptSwitch: /^--smol$/,
    keptOption: /^--(?:preload|timeout|env-file|conditions|jsx-import-source)$/,
    droppedOption: /^(?:-t|--(?:test-name-pattern|reporter))$/,
  },
  {
    name: "playwright",
    program: /^playwright$/,
    testWord: "test",
    module: "@playwright/test",
    configFiles: [],
    keptSwitch: /^--no-deps$/,
    keptOption: /^(?:-c|--(?:config|project|timeout))$/,
    droppedOption: /^(?:-g|--(?:grep|reporter|workers|shard))$/,
  },
];
