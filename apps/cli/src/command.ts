/** An option, as data: parsing, checking and help all come from it. */
export interface Option {
  summary: string;
  /** The value's name in help, as `DIR`. An option with neither this nor `choices` is a switch. */
  value?: string;
  choices?: readonly string[];
  short?: string;
  repeats?: boolean;
}

/** What a command was called with. Option names and choices have been checked. */
export interface Call {
  operands: string[];
  /** Whether a switch, or any other option, was given. */
  has(option: string): boolean;
  /** The option's last value. */
  value(option: string): string | undefined;
  values(option: string): string[];
  /** The option's value as a whole number from 1 up. */
  count(option: string): number | undefined;
}

/** Carries out a command, and resolves to its exit status. It throws `InputError` for bad input. */
export type Run = (call: Call) => Promise<number>;

/** A command, as data. */
export interface Command {
  /** A subcommand has two words, as in `memory add`. */
  name: string;
  aliases?: readonly string[];
  /** As in help: `TASK` is required, `[PATH]` optional. A command without this takes no operands. */
  operands?: string;
  summary: string;
  /** What help lists it under. */
  heading?: string;
  /** More for the command's own help. */
  description?: string;
  options: Record<string, Option>;
  /** Each without the leading `firstread`. */
  examples?: readonly string[];
}

/** Whether the option is followed by a value. */
export function takesValue(option: Option): boolean {
  return option.value !== undefined || option.choices !== undefined;
}
