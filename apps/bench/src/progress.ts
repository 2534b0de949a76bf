import type { Progress } from "@firstread/eval/internal";
import { note } from "./output.js";

const LOG_INTERVAL = 10_000;

/** Shows how far a long job is: one redrawn line on a terminal, a line every ten seconds elsewhere. */
export function createProgress(total: number): Progress {
  const start = Date.now();
  let [done, lastLogged] = [0, start];
  const clear = (): void => void (process.stderr.isTTY && process.stderr.write("\r\x1b[K"));
  return {
    clear,
    step(label) {
      const now = Date.now();
      const left = Math.round(((now - start) / ++done) * ((total - done) / 1000));
      const line = `${done}/${total} ${label}, about ${left < 120 ? `${left} s` : `${Math.round(left / 60)} min`} left`;
      if (process.stderr.isTTY) {
        clear();
        process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
      } else if (now - lastLogged >= LOG_INTERVAL) {
        lastLogged = now;
        note(line);
      }
    },
  };
}
