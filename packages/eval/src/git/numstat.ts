/** How a file differs between two states. A binary file has no lines. */
export interface FileChange {
  path: string;
  added: number;
  removed: number;
}

/** One record of git's `--numstat -z --no-renames`. */
export function parseNumstat(record: string): FileChange {
  const [added, removed, ...path] = record.split("\t");
  return { path: path.join("\t"), added: Number(added) || 0, removed: Number(removed) || 0 };
}
