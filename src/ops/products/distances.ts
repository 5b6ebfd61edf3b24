// The distance between every two points, in memory that grows with the result and not with the differences.
import { defineOp } from "../../autograd/define-op.js";
import { differentiating } from "../../autograd/derived-rules.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { promote } from "../../core/rules/promote.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount, expectTensor } from "../arguments.js";
import { to } from "../copy/copy.js";
import { cat } from "../copy/join.js";
import { add, mul, sub } from "../elementwise/arithmetic.js";
import { zeroWhere } from "../elementwise/choose.js";
import { le } from "../elementwise/compare.js";
import { sqrt, square } from "../elementwise/unary.js";
import { norm } from "../reduce/norm.js";
import { sum } from "../reduce/totals.js";
import { matrixTranspose } from "../view/axes.js";
import { split } from "../view/parts.js";
import { reshapeTo } from "../view/reshape.js";
import { matmul } from "./matmul.js";
import { cdistShape } from "./rules/tensor-products.js";

/** The options of `cdist`. */
export interface CdistOptions {
  /** The order of the norm, 0 or more. The default is 2. */
  readonly p?: number | undefined;
}

/** How many differences are held at once, unless one point alone has more. */
const BLOCK_ELEMENTS = 2 ** 18;
/** Up to this many points a side, PyTorch too takes differences, which treat an infinite coordinate rightly. */
const FEW_POINTS = 25;

function byDifferences([left, right]: readonly RawTensor[], p: number): RawTensor {
  const spread = (points: RawTensor, place: number): RawTensor =>
    reshapeTo([points], points.layout.shape.toSpliced(place, 0, 1));
  return norm(sub(spread(left, -1), spread(right, -2)), -1, { p });
}

/** Keeps only its inputs for the backward pass, which finds the differences again. */
const blockOfDistances = defineOp<readonly RawTensor[], number>({
  name: "cdist",
  forward: (inputs, p) => withTemporaries(() => byDifferences(inputs, p)),
  save: ({ inputs }) => inputs,
  gradient: differentiating(byDifferences),
});

/** |x|² + |y|² - 2x·y. It cancels, but in float64 by far less than a float32 coordinate is rounded. */
function byProduct([left, right]: readonly RawTensor[]): RawTensor {
  const [rows, columns] = [to(left, "float64"), matrixTranspose(to(right, "float64"))];
  const lengths = add(sum(square(rows), -1, { keepdim: true }), sum(square(columns), -2, { keepdim: true }));
  const squares = sub(lengths, matmul(mul(rows, 2), columns));
  // What is left of equal points is rounding. They get a distance of 0, and no gradient.
  const isSame = le(sub(squares, mul(lengths, 2 ** -48)), 0);
  return to(zeroWhere(isSame, sqrt(add(squares, isSame))), "float32");
}

export function cdist(left: RawTensor, right: RawTensor, options?: CdistOptions): RawTensor {
  const shape = cdistShape(
    expectTensor("cdist", left).layout.shape,
    expectTensor("cdist", right).layout.shape,
  );
  const dtype = needFloat("cdist", promote(left.dtype, right.dtype));
  checkOptions("cdist", options, ["p"]);
  const p = expectAmount("cdist", "p", options?.p ?? 2);
  const [count, width] = left.layout.shape.slice(-2);
  const perPoint = elementCount(shape.with(-2, width));
  return withTemporaries(() => {
    const [points, others] = [to(left, dtype), to(right, dtype)];
    if (p === 2 && dtype === "float32" && Math.max(...shape.slice(-2)) > FEW_POINTS)
      return byProduct([points, others]);
    const blocks = split(
      points,
      Math.max(Math.min(Math.floor(BLOCK_ELEMENTS / (perPoint || 1)), count), 1),
      -2,
    );
    return cat(
      blocks.map((block) => blockOfDistances([block, others], width === 0 ? 1 : p)),
      -2,
    );
  });
}
