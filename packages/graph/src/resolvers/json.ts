import { type ParseError, parse } from "jsonc-parser";

/** An object from a manifest; nothing about its fields is known. */
export type Fields = Record<string, unknown>;

/** The value if it is an object, and otherwise one without fields. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** A list's items, or a lone value as a list of one. */
export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

/** The strings among {@link itemsOf}. */
export function stringsOf(value: unknown): string[] {
  return itemsOf(value).filter((item) => typeof item === "string");
}

/** Reads JSON with comments and trailing commas. A manifest that is being edited may not parse: it says nothing. */
export function parseJson(text: string | undefined): Fields {
  const errors: ParseError[] = [];
  const value = parse(text ?? "{}", errors, { allowTrailingComma: true });
  return errors.length === 0 ? fieldsOf(value) : {};
}
