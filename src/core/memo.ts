/** Keeps what a function gives for each object and key, for as long as the object lives. Neither may be changed. */
export function memoized<Owner extends object, Result, Key = void>(
  compute: (owner: Owner, key: Key) => Result,
): (owner: Owner, key: Key) => Result {
  const results = new WeakMap<Owner, Map<Key, Result>>();
  return (owner, key) => {
    const known = results.get(owner) ?? new Map<Key, Result>();
    if (!known.has(key)) results.set(owner, known.set(key, compute(owner, key)));
    return known.get(key) as Result;
  };
}
