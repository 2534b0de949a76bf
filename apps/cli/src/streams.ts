import { redactSecrets } from "@firstread/inventory";

const ignore = (): void => {};

/** Gives the stream a listener, without which Node turns a closed pipe into a crash. */
function guarded(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listeners("error").includes(ignore) ? stream : stream.on("error", ignore);
}

/** Writes a result. A reader that stops early, as `head` does, is no failure. */
export function writeOut(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    guarded(process.stdout).write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== "EPIPE" && error.code !== "ECONNRESET") reject(error);
      else resolve();
    });
  });
}

/** Writes progress or a warning. Nothing can be done when that fails. */
export function writeErr(text: string): void {
  guarded(process.stderr).write(redactSecrets(text));
}

/** Whether the stream is a terminal that can move its cursor and show colour. */
export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}
