/** Quotes one word for a POSIX shell, leaving plain words as they are. */
export function quoteForShell(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  const [, flag = "", value = word] = /^(--?[\w.-]+=)(.*)$/s.exec(word) ?? [];
  return `${flag}'${value.replaceAll("'", "'\\''")}'`;
}
