/** The figures that decide what a pack holds. `firstread-bench pack` measures their effect. */
export const TUNING = {
  /** The most of the budget that the plan takes before it is shortened, not counting rules and memory. */
  planShare: 0.08,
  /** A plan of this many tokens is never shortened to meet that share. */
  planFloor: 260,
  /** What is set aside for each supporting section. Targets get the rest, and what these leave. */
  sectionShares: { test: 0.05, neighbor: 0.015, doc: 0.015 },
  /** The tests' share when the task is to write tests. */
  testTaskShare: 0.3,

  /** The share of a file's probability that lies outside its ranked definitions, and in a file with none. */
  restShare: 0.3,
  unrankedFileShare: 0.7,
  /** Log-odds for such a part: matching the task, lying near ranked code, holding the imports. */
  match: 2,
  near: 2,
  imports: 1,
  nearLines: 30,
  sizePower: 0.5,
  blockLines: 16,
  maxOthersPerFile: 40,
  minValue: 0.0004,

  /** Candidates this likely go in by likelihood; the others by likelihood for each token. */
  leadValue: 0.15,
  /** One excerpt may take `baseAllowance + allowancePerValue * value` of the room, up to `maxAllowance`. */
  baseAllowance: 0.1,
  allowancePerValue: 3,
  maxAllowance: 0.8,
  /** The share of its allowance that an outline takes. */
  outlineShare: 0.7,
  /** A less likely candidate that does not fit is left out, not outlined. */
  minOutlineValue: 0.01,
  /** Such a candidate is shown only if a whole pack of its like would hold this much of the probability. */
  minYield: 0.1,
  /** A class is shown whole when its members add no more tokens than this. */
  smallMembers: 200,
};
