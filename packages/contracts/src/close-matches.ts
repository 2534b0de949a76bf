/** Insertions, deletions, changes and swaps of neighbours; anything above `most` is given as `most + 1`. */
function editDistance(from: string, to: string, most: number): number {
  if (Math.abs(from.length - to.length) > most) return most + 1;
  let twoBack: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const isSwap = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current[column] = Math.min(
        (previous[column] ?? most) + 1,
        (current[column - 1] ?? most) + 1,
        (previous[column - 1] ?? most) + (from[row - 1] === to[column - 1] ? 0 : 1),
        isSwap ? (twoBack[column - 2] ?? most) + 1 : most + 1,
      );
    }
    if (Math.min(...current) > most) return most + 1;
    [twoBack, previous] = [previous, current];
  }
  return previous[to.length] ?? most + 1;
}

/** Up to three of the known names that the typed one could be a slip or a start of, closest first. */
export function closeMatches(typed: string, known: Iterable<string>): string[] {
  const simplify = (name: string) => name.toLowerCase().replace(/^-+/, "");
  const wanted = simplify(typed);
  const most = wanted.length < 3 ? 0 : wanted.length < 6 ? 1 : 2;
  const matches: { name: string; distance: number }[] = [];
  for (const name of known) {
    const candidate = simplify(name);
    const distance = editDistance(wanted, candidate, most);
    const isStart = wanted.length >= 3 && candidate.startsWith(wanted);
    if (distance <= most || isStart) matches.push({ name, distance });
  }
  return matches
    .sort((first, second) => first.distance - second.distance)
    .slice(0, 3)
    .map(({ name }) => name);
}
