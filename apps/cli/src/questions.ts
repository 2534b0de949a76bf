import { createInterface } from "node:readline";

/** Gives the answer to a question, trimmed; undefined after Ctrl-C or Ctrl-D. */
type Ask = (question: string) => Promise<string | undefined>;

/** Lends a way to ask the user on the terminal. */
export async function withQuestions<Result>(use: (ask: Ask) => Promise<Result>): Promise<Result> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answers = terminal[Symbol.asyncIterator]();
  try {
    return await use(async (question) => {
      terminal.setPrompt(`${question} `);
      terminal.prompt();
      return (await answers.next()).value?.trim();
    });
  } finally {
    terminal.close();
  }
}
