/** Something that a scope can free: a tensor. */
export interface Handle {
  isKept: boolean;
  dispose(): void;
}

// All open scopes share one stack, so that opening one allocates nothing.
const made: (Handle | undefined)[] = [];
let top = 0;
let openScopes = 0;

export function trackInScope(handle: Handle): void {
  if (openScopes > 0) made[top++] = handle;
}

/** Exempts a handle from every scope, for what the library holds on the user's behalf. */
export function keep<Kept extends Handle>(handle: Kept): Kept {
  handle.isKept = true;
  return handle;
}

/** Undoes `keep`, for a handle that the library now hands over. */
export function giveToScope(handle: Handle): void {
  handle.isKept = false;
  trackInScope(handle);
}

/** Runs `compute` inside an open scope, and also gives the handles that it left to that scope. */
export function listingHandles<Result>(compute: () => Result): [Result, Handle[]] {
  const start = top;
  const result = compute();
  return [result, made.slice(start, top).flatMap((handle) => (handle?.isKept === false ? [handle] : []))];
}

function isHandle(value: object): value is Handle {
  return "isKept" in value && "dispose" in value;
}

/** Everything that `value` holds through arrays, maps, sets and objects' own fields. */
export function reachableFrom(value: object): Set<object> {
  const found = new Set([value]);
  for (const item of found) {
    if (isHandle(item) || ArrayBuffer.isView(item)) continue;
    const children: unknown[] = Object.values(item);
    if (item instanceof Map || item instanceof Set) item.forEach((entry, key) => children.push(entry, key));
    for (const child of children) if (typeof child === "object" && child !== null) found.add(child);
  }
  return found;
}

/** Frees what was made since `start`. The survivors pass to the enclosing scope. */
function closeScope(start: number, result: unknown, survivors: Set<object> | undefined): void {
  const end = top;
  top = start;
  openScopes--;
  for (let position = start; position < end; position++) {
    const handle = made[position];
    made[position] = undefined;
    if (handle === undefined || handle.isKept) continue;
    if (handle === result || survivors?.has(handle)) trackInScope(handle);
    else handle.dispose();
  }
}

/** Runs `compute` and frees the tensors that it made, except those in its result. */
export function withTemporaries<Result>(compute: () => Result): Result {
  const start = top;
  let result: Result | undefined;
  let survivors: Set<object> | undefined;
  openScopes++;
  try {
    result = compute();
    if (typeof result === "object" && result !== null && !isHandle(result)) {
      // A promise is a mistake that the caller reports. Its work goes on, and may need any of the tensors.
      survivors = reachableFrom(result instanceof Promise ? made.slice(start, top) : result);
    }
    return result;
  } finally {
    closeScope(start, result, survivors);
  }
}
