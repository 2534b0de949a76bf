/** A name without its case and separators, so that `due_date` is `dueDate`. */
export const fold = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** The words of a name. */
export const piecesOf = (name: string): string[] =>
  name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|\p{L}+/gu) ?? [];

/** Whether a name has several words. Only then is another place with the same name likely to mean the same thing. */
export const isCompound = (name: string): boolean => name.length >= 6 && piecesOf(name).length > 1;

/** A text as the source of a pattern that matches it. */
export const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Matches a name as it is written, and not as part of a longer one. */
export const exactly = (name: string): RegExp => new RegExp(`(?<!\\w)${escaped(name)}(?!\\w)`, "g");

/** Matches a name in any case and with any separators. */
export const loosely = (name: string): RegExp =>
  new RegExp(`(?<![a-z\\d])${piecesOf(name).map(escaped).join("[-_]?")}(?![a-z\\d])`, "gi");

/** The names in a line. */
export const namesIn = (text: string): string[] => text.match(/[A-Za-z_]\w*/g) ?? [];

/** Some names for a message. */
export function listed(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).map((name) => `\`${name}\``);
  if (names.length > most) return `${shown.join(", ")} and ${names.length - most} more`;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}
