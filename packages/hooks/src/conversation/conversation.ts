/** What the model has in its context. The texts live for one event, and are never stored. */
export interface Conversation {
  /** How many prompts came before this event's turn. */
  turns: number;
  /** Earlier prompts and all replies, oldest first. */
  prompts: string[];
  replies: string[];
  /** The plan that the user accepted last. */
  plan: string;
  /** What it has read or edited, with how many prompts ago it last did. */
  seen: Map<string, number>;
  edited: Map<string, number>;
  /** The files that we have named. */
  said: Set<string>;
}
