import * as ops from "../../ops/memory.js";

export function scope<Result>(compute: () => Result): Result {
  return ops.scope(compute);
}
