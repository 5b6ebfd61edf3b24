import * as ops from "../../ops/gradients.js";

export function noGrad<Result>(compute: () => Result): Result {
  return ops.noGrad(compute);
}
