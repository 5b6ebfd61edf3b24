// Powers and exponentials of matrices, made of recorded products.
import type { RawTensor } from "../autograd/raw-tensor.js";
import { withTemporaries } from "../core/scope.js";
import { clone, to } from "../ops/copy/copy.js";
import { tensor } from "../ops/create/from-data.js";
import { add, div, mul } from "../ops/elementwise/arithmetic.js";
import { keepWhere } from "../ops/elementwise/choose.js";
import { gt } from "../ops/elementwise/compare.js";
import { nanToNum } from "../ops/elementwise/nan-to-num.js";
import { pow } from "../ops/elementwise/power.js";
import { abs, ceil, log2, relu } from "../ops/elementwise/unary.js";
import { detach } from "../ops/gradients/gradients.js";
import { where } from "../ops/index/masks.js";
import { matmul } from "../ops/products/matmul.js";
import { amax, sum } from "../ops/reduce/totals.js";
import { item } from "../ops/values/read.js";
import { checkWholeNumber } from "../ops/view/rules/select.js";
import { expectSquare, identityLike, perMatrix } from "./batch.js";
import { inverted } from "./systems.js";

export function matrixPower(given: RawTensor, givenPower: number): RawTensor {
  const matrices = expectSquare("matrixPower", given);
  const power = checkWholeNumber("matrixPower", "the power", givenPower);
  return withTemporaries(() => {
    // Choosing none of the input keeps the result in the graph, with a gradient of zero.
    if (power === 0) return where(tensor(true), identityLike(matrices), matrices);
    const raised = (base: RawTensor, exponent: number): RawTensor => {
      if (exponent === 1) return base;
      const even = raised(matmul(base, base), Math.floor(exponent / 2));
      return exponent % 2 === 0 ? even : matmul(even, base);
    };
    return raised(power < 0 ? inverted([matrices]) : clone(matrices), Math.abs(power));
  });
}

/** Taylor's series is summed in this many groups of four terms, which leaves under 1e-18 at a norm of 1. */
const TERM_GROUPS = 5;

function smallExponential(matrices: RawTensor): RawTensor {
  const squared = matmul(matrices, matrices);
  const [powers, fourth] = [
    [identityLike(matrices), matrices, squared, matmul(squared, matrices)],
    matmul(squared, squared),
  ];
  let factorial = 1;
  const groups = Array.from({ length: TERM_GROUPS }, (_, group) =>
    powers
      .map((power, place) => div(power, (factorial *= 4 * group + place || 1)))
      .reduce((total, term) => add(total, term)),
  );
  return groups.reduceRight((later, group) => add(group, matmul(later, fourth)));
}

/** Halves each matrix until its norm is at most 1, and squares the exponential of that as many times. */
export function matrixExp(given: RawTensor): RawTensor {
  const matrices = expectSquare("matrixExp", given);
  if (matrices.numel === 0) return clone(matrices);
  return withTemporaries(() => {
    const wide = to(matrices, "float64");
    const norms = amax(sum(abs(detach(wide)), -2), -1);
    const halvings = perMatrix(relu(nanToNum(ceil(log2(norms)), { posinf: 0 })));
    let result = smallExponential(mul(wide, pow(0.5, halvings)));
    const most = Number(item(amax(halvings)));
    for (let done = 0; done < most; done++) {
      // A matrix that is already finished must not overflow in a square that nobody uses.
      const isUnfinished = gt(halvings, done);
      const active = keepWhere(isUnfinished, result);
      result = where(isUnfinished, matmul(active, active), result);
    }
    return to(result, matrices.dtype);
  });
}
