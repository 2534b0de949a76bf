import JSON5 from "json5";
import { settingsError } from "./settings-error.js";

/**
 * Parses JSON that may have comments and trailing commas. A file with no value is an empty object.
 * Users' files may also have bare keys and single quotes, which jsonc-parser refuses.
 */
export function parseJsonc(text: string): unknown {
  if (text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").trim() === "") return {};
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { lineNumber, columnNumber } = error as { lineNumber: number; columnNumber: number };
    throw settingsError(
      `is not valid JSON at line ${lineNumber}, column ${columnNumber}. Check the commas, quotes and brackets there.`,
    );
  }
}
