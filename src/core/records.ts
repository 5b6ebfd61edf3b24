/** An object that holds named values: not an array, a Map, a promise or the like. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A record with no prototype, in which `__proto__` and `constructor` are names like any other. */
export function recordOf<Value>(entries: Iterable<readonly [string, Value]>): Record<string, Value> {
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}
