/** What the model has in its context. The texts live for one event, and are never stored. */
export interface Conversation {
  /** How many prompts came before this event's turn. */
  turns: number;
  /** Earlier prompts and all replies, oldest first. A plan that the user accepted is a reply. */
  prompts: string[];
  replies: string[];
  /** What it has read or edited, with how many prompts ago it last did. */
  seen: Map<string, number>;
  edited: Map<string, number>;
  /** The lines that it has of each seen file. */
  lines: Map<string, [first: number, last: number][]>;
  /** The files that we have named. */
  said: Set<string>;
}
