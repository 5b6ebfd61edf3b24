// Products that are composed of `mul` or `matmul` and changes of shape.
import type { Shape } from "../../../types/shape.js";
import { expandTo } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { toElement } from "../../core/dtype.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkNotBool, promote } from "../../core/rules/promote.js";
import { checkLimits, elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectTensor, readNumber } from "../arguments.js";
import { to } from "../copy/copy.js";
import { roll } from "../copy/roll.js";
import { add, mul, scaled, sub } from "../elementwise/arithmetic.js";
import { zeroWhere } from "../elementwise/choose.js";
import { matrixTranspose, permute } from "../view/axes.js";
import { reshapeTo } from "../view/reshape.js";
import { matmul } from "./matmul.js";
import { bmmShape, rankedMatmulShape } from "./rules/matmul.js";
import { contractedAxes, crossAxis } from "./rules/tensor-products.js";

/** The options of `addmm` and `baddbmm`. */
export interface AddProductOptions {
  /** What the input is multiplied by. The default is 1. With 0, its NaNs and infinities are ignored too. */
  readonly beta?: number | undefined;
  /** What the product is multiplied by. The default is 1. */
  readonly alpha?: number | undefined;
}

type AddProduct = (
  input: RawTensor,
  left: RawTensor,
  right: RawTensor,
  options?: AddProductOptions,
) => RawTensor;

function addingProduct(operation: string, rank: number): AddProduct {
  return (input, left, right, options) => {
    const [shape, ...factors] = [input, left, right].map(
      (given) => expectTensor(operation, given).layout.shape,
    );
    checkBroadcastsTo(
      operation,
      shape,
      rank === 2
        ? rankedMatmulShape(operation, factors[0], factors[1], 2, 2)
        : bmmShape(operation, factors[0], factors[1]),
    );
    const dtype = checkNotBool(operation, promote(input.dtype, promote(left.dtype, right.dtype)));
    checkOptions(operation, options, ["beta", "alpha"]);
    const weigh = (term: RawTensor, name: keyof AddProductOptions): RawTensor => {
      const factor = readNumber(operation, name, options?.[name], 1);
      toElement(operation, factor, dtype);
      return factor === 0 ? zeroWhere(filledWith([], "bool", 1), term) : scaled(term, factor);
    };
    return withTemporaries(() =>
      add(weigh(to(input, dtype), "beta"), weigh(matmul(to(left, dtype), to(right, dtype)), "alpha")),
    );
  };
}

export const addmm: AddProduct = addingProduct("addmm", 2);
export const baddbmm: AddProduct = addingProduct("baddbmm", 3);

export function kron(left: RawTensor, right: RawTensor): RawTensor {
  const operands = [left, right].map((given) => expectTensor("kron", given));
  const rank = Math.max(left.ndim, right.ndim);
  // Each axis of the result as two: which block, then where in it.
  const sides = operands.map(({ layout: { shape } }) =>
    Array.from({ length: rank }, (_, axis) => shape.at(axis - rank) ?? 1),
  );
  const shape = checkLimits(
    "kron",
    sides[0].map((size, axis) => size * sides[1][axis]),
  );
  const paired = sides[0].flatMap((size, axis) => [size, sides[1][axis]]);
  return withTemporaries(() => {
    const [blocks, places] = operands.map((operand, side) =>
      expandTo(
        [
          reshapeTo(
            [operand],
            paired.map((size, axis) => (axis % 2 === side ? size : 1)),
          ),
        ],
        paired,
      ),
    );
    return reshapeTo([mul(blocks, places)], shape);
  });
}

export function tensordot(left: RawTensor, right: RawTensor, axes: unknown = 2): RawTensor {
  const shapes = [left, right].map((given) => expectTensor("tensordot", given).layout.shape);
  const summed = contractedAxes(shapes[0], shapes[1], axes);
  const kept = shapes.map((shape, side) => [...shape.keys()].filter((axis) => !summed[side].includes(axis)));
  const sizesAt = (side: number, positions: Shape): Shape => positions.map((axis) => shapes[side][axis]);
  const shape = checkLimits(
    "tensordot",
    kept.flatMap((positions, side) => sizesAt(side, positions)),
  );
  return withTemporaries(() => {
    const [rows, columns] = [left, right].map((operand, side) =>
      reshapeTo(
        [permute(operand, [...kept[side], ...summed[side]])],
        [kept, summed].map((lists) => elementCount(sizesAt(side, lists[side]))),
      ),
    );
    return reshapeTo([matmul(rows, matrixTranspose(columns))], shape);
  });
}

export function cross(left: RawTensor, right: RawTensor, given = -1): RawTensor {
  const shapes = [left, right].map((operand) => expectTensor("cross", operand).layout.shape);
  const axis = crossAxis(shapes[0], shapes[1], given);
  checkNotBool("cross", promote(left.dtype, right.dtype));
  return withTemporaries(() => {
    const term = (shift: number): RawTensor => mul(roll(left, -shift, axis), roll(right, shift, axis));
    return sub(term(1), term(-1));
  });
}
