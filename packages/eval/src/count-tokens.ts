/** Loads the o200k tokenizer, which takes long enough that only a command that counts should. */
export async function loadTokenCounter(): Promise<(text: string) => number> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // A file that mentions `<|endoftext|>` holds ordinary text.
  const asText = { disallowedSpecial: new Set<string>() };
  return (text) => countTokens(text, asText);
}
