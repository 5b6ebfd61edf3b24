// Running results along an axis, other than sums, and the differences that undo those.
import { type Defined, defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { FoldOp } from "../../backends/kernels.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { needFloat, sumDType } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { axisAndOptions } from "../arguments.js";
import { clone, to } from "../copy/copy.js";
import { cat } from "../copy/join.js";
import { arange } from "../create/create.js";
import { mul, sub } from "../elementwise/arithmetic.js";
import { keepWhere, zeroWhere } from "../elementwise/choose.js";
import { eq, isnan, logicalOr, ne } from "../elementwise/compare.js";
import { exp } from "../elementwise/unary.js";
import { flip } from "../view/axes.js";
import { narrow } from "../view/parts.js";
import { reshapeTo } from "../view/reshape.js";
import { checkAtLeast, resolveRealAxis } from "../view/rules/select.js";
import { withAnAxis } from "./along.js";
import { type OptionalAxis, pick, type Ranked } from "./order.js";

function runScan(op: FoldOp, input: RawTensor, axis: number): RawTensor {
  const out = allocateLike(input.layout, input.dtype);
  kernels.scan(op, withAnAxis(out), withAnAxis(input), axis);
  return out;
}

/** All of an axis but its last entry or, if `start` is 1, its first. */
function allButOne(input: RawTensor, axis: number, start: 0 | 1): RawTensor {
  return narrow(input, axis, start, input.layout.shape[axis] - 1);
}

/**
 * Each term, plus its factor times the next result. A scan passes its gradient back in this way, with no division
 * that a zero could spoil. So does this itself, in the other direction.
 */
const carryBack: Defined<[terms: RawTensor, factors: RawTensor], number> = defineOp({
  name: "cumprod",
  forward([terms, factors], axis) {
    const out = allocateLike(terms.layout, terms.dtype);
    kernels.recurrence(out, flip(terms, axis), flip(factors, axis), axis);
    return flip(out, axis);
  },
  save: ({ inputs: [, factors], output }) => [factors, output],
  gradient(grad, { saved: [factors, output], settings: axis }) {
    const carried = flip(carryBack([flip(grad, axis), flip(factors, axis)], axis), axis);
    return [carried, mul(allButOne(carried, axis, 0), allButOne(output, axis, 1))];
  },
});

/** `chain` is given an axis of two or more entries. */
function defineScan(
  op: FoldOp,
  chain: (grad: RawTensor, x: RawTensor, y: RawTensor, axis: number) => RawTensor,
): Defined<[RawTensor], number> {
  return defineOp({
    name: op,
    forward: ([input], axis) => runScan(op, input, axis),
    save: ({ inputs, output }) => [...inputs, output],
    gradient: (grad, { saved: [x, y], settings: axis }) => [
      x.layout.shape[axis] > 1 ? chain(grad, x, y, axis) : grad,
    ],
  });
}

const runningProduct = defineScan("mul", (grad, x, y, axis) => {
  const carried = carryBack([grad, allButOne(x, axis, 1)], axis);
  return cat([narrow(carried, axis, 0, 1), mul(allButOne(carried, axis, 1), allButOne(y, axis, 0))], axis);
});

const runningLogSum = defineScan("logaddexp", (grad, x, y, axis) => {
  // The factors are near 1, and in float32 their rounding would build up along the axis.
  const wide = to(y, "float64");
  const drop = sub(allButOne(wide, axis, 0), allButOne(wide, axis, 1));
  return mul(exp(sub(x, y)), carryBack([to(grad, "float64"), exp(zeroWhere(isnan(drop), drop))], axis));
});

export function cumprod(input: RawTensor, axis: number): RawTensor {
  const position = resolveAxis("cumprod", input.layout.shape, axis);
  return withTemporaries(() => runningProduct([to(input, sumDType(input.dtype))], position));
}

export function logcumsumexp(input: RawTensor, axis: number): RawTensor {
  needFloat("logcumsumexp", input.dtype);
  return runningLogSum([input], resolveAxis("logcumsumexp", input.layout.shape, axis));
}

function runningExtreme(operation: string, op: FoldOp): (input: RawTensor, axis: number) => Ranked {
  return (input, givenAxis) => {
    const { shape } = input.layout;
    const axis = resolveAxis(operation, shape, givenAxis);
    return withTemporaries(() => {
      // As in PyTorch, the latest of equal records holds, and every NaN is one.
      const isRecord = logicalOr(eq(input, runScan(op, input, axis)), isnan(input));
      const places = reshapeTo(
        [arange(shape[axis] ?? 1, { dtype: "int32" })],
        shape.map((size, other) => (other === axis ? size : 1)),
      );
      const indices = to(runScan("maximum", keepWhere(isRecord, places), axis), "int64");
      return { values: pick(input, axis, indices), indices };
    });
  };
}

export const cummax: ReturnType<typeof runningExtreme> = runningExtreme("cummax", "maximum");
export const cummin: ReturnType<typeof runningExtreme> = runningExtreme("cummin", "minimum");

/** The options of `diff`. */
export interface DiffOptions {
  /** How many times to take differences. The default is 1. */
  readonly n?: number | undefined;
}

export function diff(input: RawTensor, first?: OptionalAxis<DiffOptions>, second?: DiffOptions): RawTensor {
  const [given = -1, options] = axisAndOptions<number, DiffOptions>("diff", first, second, ["n"]);
  const axis = resolveRealAxis("diff", input.layout.shape, given);
  const rounds = Math.min(checkAtLeast("diff", "n", options?.n ?? 1, 0), input.layout.shape[axis]);
  const subtract = input.dtype === "bool" ? ne : sub;
  let result = rounds === 0 ? clone(input) : input;
  for (let round = 0; round < rounds; round++) {
    const last = result;
    result = withTemporaries(() => subtract(allButOne(last, axis, 1), allButOne(last, axis, 0)));
    if (round > 0) last.dispose();
  }
  return result;
}
