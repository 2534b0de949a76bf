/**
 * Finds the circles of a directed graph: one for each edge that leads back into the walk.
 * @param {Map<string, string[]>} edges
 * @returns {string[][]} Each starts and ends with the same node. Empty only when there is no circle.
 */
export function findCircles(edges) {
  /** @type {string[][]} */
  const circles = [];
  const done = new Set();
  /** @type {(node: string, trail: string[]) => void} */
  const visit = (node, trail) => {
    if (trail.includes(node)) circles.push([...trail.slice(trail.indexOf(node)), node]);
    else if (!done.has(node)) {
      for (const next of new Set(edges.get(node))) visit(next, [...trail, node]);
      done.add(node);
    }
  };
  for (const node of edges.keys()) visit(node, []);
  return circles;
}
