import type { Checker } from "../checker.js";
import { checkBannedCommands } from "./banned-commands.js";
import { checkCommitMessages } from "./commit-messages.js";
import { checkCompanions, checkTests } from "./companions.js";
import { checkConstructs } from "./constructs.js";
import { checkDefinitions, checkEachDefinition } from "./definitions.js";
import { checkDependencies } from "./dependencies.js";
import { checkKeptTests } from "./kept-tests.js";
import { checkLayout } from "./layout.js";
import { checkNameCase, checkTestNames } from "./naming.js";
import { checkBannedFiles, checkPlacement, checkTestsBeside } from "./placement.js";
import { checkProtectedPaths } from "./protected-paths.js";
import { checkOfferedCommands, checkRequiredCommands } from "./required-commands.js";
import { checkEmoji, checkFileLength, checkHeader, checkLineLength, checkSecrets } from "./text.js";
import { checkToolFirst } from "./tool-first.js";

/** Every kind of check, by the name that reports give it. A clause goes to the first that recognises it. */
export const CHECKERS: [name: string, checker: Checker][] = [
  ["secrets", checkSecrets],
  ["commit_message", checkCommitMessages],
  ["protected_path", checkProtectedPaths],
  ["placement", checkBannedFiles],
  ["tool_first", checkToolFirst],
  ["command", checkRequiredCommands],
  ["tool", checkBannedCommands],
  ["placement", checkTestsBeside],
  ["tests", checkTests],
  ["tests", checkKeptTests],
  ["companion", checkCompanions],
  ["dependency", checkDependencies],
  ["test_name", checkTestNames],
  ["name_case", checkNameCase],
  ["layout", checkLayout],
  ["placement", checkPlacement],
  ["definition", checkEachDefinition],
  ["definition", checkDefinitions],
  ["header", checkHeader],
  ["line_length", checkLineLength],
  ["layout", checkFileLength],
  ["layout", checkEmoji],
  ["construct", checkConstructs],
  ["command", checkOfferedCommands],
];
