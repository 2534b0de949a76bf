/** Computes a value once for each key. Past `limit` keys, all are forgotten. */
export function remembered<Key, Value>(compute: (key: Key) => Value, limit = Infinity): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= limit) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

/**
 * Computes a value once for each owner, and keeps it for as long as that lives. An edit makes a new index, but
 * leaves it the same `history`, `pathTerms` and other files' facts, so choose the narrowest owner.
 */
export function keptWith<Owner extends object, Value>(): (owner: Owner, compute: () => Value) => Value {
  const known = new WeakMap<Owner, Value>();
  return (owner, compute) => {
    const value = known.get(owner) ?? compute();
    known.set(owner, value);
    return value;
  };
}
