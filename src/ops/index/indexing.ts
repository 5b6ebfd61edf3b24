import type { Shape } from "../../../types/shape.js";
import { copyAs } from "../../autograd/fit.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { copyInRange, selectElements } from "../../backends/selection.js";
import { ShapeError } from "../../core/errors.js";
import { checkIndexDType, checkIndexFits, checkSourceDType, indexSelectShape } from "./rules/indexing.js";
import { resolveRealAxis } from "../view/rules/select.js";
import { showShape } from "../../core/show.js";
import { checkLimits, checkSize, MAX_ELEMENTS, sameShape } from "../../core/rules/sizes.js";
import { toElement } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor } from "../arguments.js";
import { filledLike } from "../elementwise/operands.js";
import { part } from "../view/parts.js";
import { type Choice, put, putInto, take, takeSlices } from "./selection.js";
import { writeInPlace } from "../elementwise/write.js";

/** A caller's tensor of indices. */
export function expectIndex(operation: string, value: unknown): RawTensor {
  const index = expectTensor(operation, value);
  checkIndexDType(operation, index.dtype);
  return index;
}

/** A private copy of the values of `index`, each from 0 to `size - 1`. `range` describes that in the error. */
export function readIndices(
  operation: string,
  index: RawTensor,
  size: number,
  range: () => string,
): Int32Array {
  return withTemporaries(() => {
    const positions = new Int32Array(index.numel);
    // A float64 keeps every int64 on the right side of the bounds, and is much quicker to compare.
    const fault = copyInRange(copyAs(index, "float64").storage.elements(), size, positions);
    if (fault < 0) return positions;
    const value = copyAs(index, "int64").storage.elements()[fault];
    const hint = value < 0 ? ". An index in a tensor cannot be negative" : "";
    throw new ShapeError(`${operation}: index ${value} is out of range for ${range()}${hint}`);
  });
}

function indicesAlong(operation: string, index: RawTensor, shape: Shape, axis: number): Int32Array {
  return readIndices(operation, index, shape[axis], () => `size ${shape[axis]} in ${showShape(shape)}`);
}

export function indexSelect(input: RawTensor, axis: unknown, givenIndex: unknown): RawTensor {
  const { shape } = input.layout;
  const position = resolveRealAxis("indexSelect", shape, axis);
  const index = expectIndex("indexSelect", givenIndex);
  indexSelectShape(shape, position, index.layout.shape);
  return takeSlices(input, position, indicesAlong("indexSelect", index, shape, position));
}

/** The elements that `gather` reads and `scatter` writes. */
function chooseElements(operation: string, input: RawTensor, axis: unknown, givenIndex: unknown): Choice {
  const position = resolveRealAxis(operation, input.layout.shape, axis);
  const index = expectIndex(operation, givenIndex);
  const { shape } = index.layout;
  checkIndexFits(operation, shape, "tensor", input.layout.shape, position);
  const positions = indicesAlong(operation, index, input.layout.shape, position);
  return { shape, locate: (whole) => selectElements(whole, position, shape, positions) };
}

export function gather(input: RawTensor, axis: unknown, index: unknown): RawTensor {
  return take([input], chooseElements("gather", input, axis, index));
}

/** One value for each index: the leading corner of a tensor, or a number repeated. */
function valuesFor(operation: string, input: RawTensor, shape: Shape, given: unknown): RawTensor {
  if (typeof given !== "object") {
    return filledLike(Layout.rowMajor(shape), input.dtype, toElement(operation, given, input.dtype));
  }
  const source = expectTensor(operation, given);
  checkSourceDType(operation, source.dtype, input.dtype);
  checkIndexFits(operation, shape, "source", source.layout.shape);
  if (sameShape(source.layout.shape, shape)) return source;
  return part([source], ({ strides, offset }) => new Layout(shape, strides, offset));
}

type Scatter = (input: RawTensor, axis: unknown, index: unknown, source: unknown) => RawTensor;

function scatterForm(operation: string, accumulate: boolean, inPlace: boolean): Scatter {
  return (input, axis, index, source) =>
    withTemporaries(() => {
      const choice = chooseElements(operation, input, axis, index);
      const values = valuesFor(operation, input, choice.shape, source);
      if (!inPlace) return put([input, values], { choice, accumulate });
      return writeInPlace(operation, input, [values], {
        compute: (previous, inputs) => put([previous, inputs[0]], { choice, accumulate }),
        direct: (target, inputs) => putInto(target, choice, inputs[0], accumulate),
      });
    });
}

export const scatter: Scatter = scatterForm("scatter", false, false);
export const scatter_: Scatter = scatterForm("scatter_", false, true);
export const scatterAdd: Scatter = scatterForm("scatterAdd", true, false);
export const scatterAdd_: Scatter = scatterForm("scatterAdd_", true, true);

/** One more than the largest index. */
function countClasses(index: RawTensor): number {
  if (index.numel === 0) {
    throw new ShapeError("oneHot: cannot tell the number of classes from an empty index. Give it");
  }
  const positions = readIndices("oneHot", index, MAX_ELEMENTS, () => "any number of classes");
  return positions.reduce((largest, position) => Math.max(largest, position)) + 1;
}

export function oneHot(givenIndex: unknown, givenClasses?: unknown): RawTensor {
  const index = expectIndex("oneHot", givenIndex);
  const classes = givenClasses === undefined ? countClasses(index) : checkSize("oneHot", givenClasses);
  const shape = checkLimits("oneHot", [...index.layout.shape, classes]);
  const positions = readIndices("oneHot", index, classes, () => `${classes} classes`);
  const out = filledLike(Layout.rowMajor(shape), "int64", 0n);
  const ones = filledLike(index.layout, "int64", 1n);
  kernels.put(out.storage, selectElements(out.layout, index.ndim, shape.with(-1, 1), positions), ones, false);
  ones.dispose();
  return out;
}
