/** Something that a scope can free: a tensor. */
export interface Handle {
  dispose(): void;
}

let made: Handle[] | undefined;
const kept = new WeakSet<Handle>();

export function trackInScope(handle: Handle): void {
  made?.push(handle);
}

/** Exempts a handle from every scope, for what the library holds on the user's behalf. */
export function keep<Kept extends Handle>(handle: Kept): Kept {
  kept.add(handle);
  return handle;
}

/** Everything that `value` holds through arrays, maps, sets and objects' own fields. */
function reachableFrom(value: unknown, handles: ReadonlySet<unknown>): Set<unknown> {
  const found = new Set<unknown>([value]);
  for (const item of found) {
    if (typeof item !== "object" || item === null || handles.has(item) || ArrayBuffer.isView(item)) continue;
    const children = item instanceof Map || item instanceof Set ? item.values() : Object.values(item);
    for (const child of children) if (typeof child === "object") found.add(child);
  }
  return found;
}

/** Runs `compute` and frees the tensors that it made, except those in its result. */
export function withTemporaries<Result>(compute: () => Result): Result {
  const outer = made;
  const inner: Handle[] = [];
  let survivors: Set<unknown> | undefined;
  made = inner;
  try {
    const result = compute();
    survivors = reachableFrom(result, new Set(inner));
    return result;
  } finally {
    made = outer;
    for (const handle of inner) {
      if (survivors?.has(handle)) outer?.push(handle);
      else if (!kept.has(handle)) handle.dispose();
    }
  }
}
