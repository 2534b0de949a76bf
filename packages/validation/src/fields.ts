/** An object or table from a manifest; nothing about its fields is known. */
export type Fields = Readonly<Record<string, unknown>>;

/** A value's fields; none when it is not an object. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** The strings of a list, or a lone string as a list of one. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
