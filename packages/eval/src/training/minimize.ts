/** Returns a function's value at a point, and writes its gradient there. */
type Objective = (point: Float64Array, gradient: Float64Array) => number;

const MEMORY = 20;
const MAX_STEPS = 200;
const MAX_HALVINGS = 20;
const SUFFICIENT_DECREASE = 1e-4;
const RELATIVE_TOLERANCE = 1e-6;

interface Curvature {
  step: Float64Array;
  change: Float64Array;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

function plus(a: Float64Array, scale: number, b: Float64Array): Float64Array {
  return a.map((value, at) => value + scale * (b[at] ?? 0));
}

/** The gradient times the inverse Hessian, as the latest steps estimate it. */
function newtonDirection(gradient: Float64Array, history: readonly Curvature[]): Float64Array {
  let direction = gradient;
  const shares = history.toReversed().map(({ step, change }) => {
    const share = dot(step, direction) / dot(step, change);
    direction = plus(direction, -share, change);
    return share;
  });
  const last = history.at(-1);
  const scale = last
    ? dot(last.step, last.change) / dot(last.change, last.change)
    : 1 / (1 + Math.sqrt(dot(gradient, gradient)));
  direction = direction.map((value) => value * scale);
  for (const { step, change } of history)
    direction = plus(direction, (shares.pop() ?? 0) - dot(change, direction) / dot(step, change), step);
  return direction;
}

/** L-BFGS with a backtracking line search. It draws no random numbers, so a fit can be repeated exactly. */
export function minimize(objective: Objective, start: Float64Array, maxSteps = MAX_STEPS): Float64Array {
  const history: Curvature[] = [];
  let point = start;
  let gradient = new Float64Array(start.length);
  let value = objective(point, gradient);
  for (let steps = 0; steps < maxSteps; steps++) {
    const direction = newtonDirection(gradient, history);
    const slope = dot(direction, gradient);
    const nextGradient = new Float64Array(start.length);
    let [next, nextValue] = [point, value];
    for (let halvings = 0, length = 1; halvings < MAX_HALVINGS; halvings++, length /= 2) {
      next = plus(point, -length, direction);
      nextValue = objective(next, nextGradient);
      if (nextValue <= value - SUFFICIENT_DECREASE * length * slope) break;
    }
    if (!(nextValue < value)) break;
    if (value - nextValue < RELATIVE_TOLERANCE * Math.abs(value)) return next;
    const curvature = { step: plus(next, -1, point), change: plus(nextGradient, -1, gradient) };
    if (dot(curvature.step, curvature.change) > 0) history.push(curvature);
    if (history.length > MEMORY) history.shift();
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}
