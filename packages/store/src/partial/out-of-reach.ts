/** About the best that a few cores do, so that a build which might end in time is waited for. */
const LEAST_MS_PER_FILE = 1;

/** Whether parsing this many files is sure to last beyond a `performance.now()` time. */
export function isOutOfReach(fileCount: number, deadline: number): boolean {
  return fileCount > 0 && performance.now() + fileCount * LEAST_MS_PER_FILE > deadline;
}
