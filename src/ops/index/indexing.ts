import type { Shape } from "../../../types/shape.js";
import { expandTo, part } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { compactCopy, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Combine } from "../../backends/kernels.js";
import { toElement } from "../../core/dtype.js";
import { ShapeError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { checkLimits, checkSize, MAX_ELEMENTS, sameShape } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import { expectTensor } from "../arguments.js";
import { add } from "../elementwise/arithmetic.js";
import { lt } from "../elementwise/compare.js";
import { writeInPlace } from "../elementwise/write.js";
import { runReduction } from "../reduce/request.js";
import { item } from "../values/read.js";
import { reshapeTo } from "../view/reshape.js";
import { indexRefusal, resolveRealAxis } from "../view/rules/select.js";
import { where } from "./masks.js";
import { checkIndexDType, checkIndexFits, checkSourceDType, indexSelectShape } from "./rules/indexing.js";
import {
  checkedPositions,
  gatherAlong,
  repeatedFor,
  scatterAlong,
  type Scattering,
  scatterInto,
  takeSlices,
} from "./selection.js";

/** A caller's tensor of indices. */
export function expectIndex(operation: string, value: unknown): RawTensor {
  const index = expectTensor(operation, value);
  checkIndexDType(operation, index.dtype);
  return index;
}

export function positionsAlong(operation: string, index: RawTensor, shape: Shape, axis: number): RawTensor {
  return checkedPositions(operation, index, shape[axis], () => `size ${shape[axis]} in ${showShape(shape)}`);
}

/** Like `positionsAlong`, where a negative index counts back from the end. Call it in a scope. */
export function wrappedPositions(operation: string, index: RawTensor, shape: Shape, axis: number): RawTensor {
  const size = shape[axis];
  kernels.checkRange(index, -size, size - 1, (value) => indexRefusal(operation, shape, axis, value));
  const distinct = compactCopy(index, "int32");
  return expandTo([where(lt(distinct, 0), add(distinct, size), distinct)], index.layout.shape);
}

export function indexSelect(input: RawTensor, axis: unknown, givenIndex: unknown): RawTensor {
  const { shape } = input.layout;
  const position = resolveRealAxis("indexSelect", shape, axis);
  const index = expectIndex("indexSelect", givenIndex);
  indexSelectShape("indexSelect", shape, position, index.layout.shape);
  return withTemporaries(() =>
    takeSlices(input, position, positionsAlong("indexSelect", index, shape, position)),
  );
}

/** The elements that `gather` reads and `scatter` writes. */
export function chooseElements(
  operation: string,
  input: RawTensor,
  givenAxis: unknown,
  givenIndex: unknown,
): { axis: number; positions: RawTensor } {
  const axis = resolveRealAxis(operation, input.layout.shape, givenAxis);
  const index = expectIndex(operation, givenIndex);
  checkIndexFits(operation, index.layout.shape, "tensor", input.layout.shape, axis);
  return { axis, positions: positionsAlong(operation, index, input.layout.shape, axis) };
}

export function gather(input: RawTensor, givenAxis: number, index: RawTensor): RawTensor {
  return withTemporaries(() => {
    const { axis, positions } = chooseElements("gather", input, givenAxis, index);
    return gatherAlong([input, positions], axis);
  });
}

/** One value for each position: the leading corner of a tensor, or a number repeated. */
export function valuesFor(
  operation: string,
  input: RawTensor,
  positions: RawTensor,
  given: unknown,
): RawTensor {
  if (typeof given !== "object")
    return repeatedFor(operation, positions, toElement(operation, given, input.dtype), input);
  const { shape } = positions.layout;
  const source = expectTensor(operation, given);
  checkSourceDType(operation, source.dtype, input.dtype);
  checkIndexFits(operation, shape, "source", source.layout.shape);
  if (sameShape(source.layout.shape, shape)) return source;
  return part([source], ({ strides, offset }) => new Layout(shape, strides, offset));
}

/** A scatter whose arguments are checked, into a copy of `input` or into itself. */
export function scatterValues(
  operation: string,
  input: RawTensor,
  positions: RawTensor,
  values: RawTensor,
  settings: Scattering,
  inPlace: boolean,
): RawTensor {
  if (!inPlace) return scatterAlong([input, positions, values], settings);
  return writeInPlace(operation, input, [values], {
    compute: (previous, inputs) => scatterAlong([previous, positions, inputs[0]], settings),
    direct: (target, inputs) => scatterInto(target, positions, inputs[0], settings),
  });
}

type Scatter = (input: RawTensor, axis: number, index: RawTensor, source: unknown) => RawTensor;

function scatterForm(operation: string, combine: Combine, inPlace: boolean): Scatter {
  return (input, givenAxis, index, source) =>
    withTemporaries(() => {
      const { axis, positions } = chooseElements(operation, input, givenAxis, index);
      const values = valuesFor(operation, input, positions, source);
      return scatterValues(operation, input, positions, values, { axis, combine }, inPlace);
    });
}

export const scatter: Scatter = scatterForm("scatter", "replace", false);
export const scatter_: Scatter = scatterForm("scatter_", "replace", true);
export const scatterAdd: Scatter = scatterForm("scatterAdd", "add", false);
export const scatterAdd_: Scatter = scatterForm("scatterAdd_", "add", true);

/** One more than the largest index, which must be read to know the result's shape. */
function countClasses(index: RawTensor): number {
  if (index.numel === 0) {
    throw new ShapeError("oneHot: cannot tell the number of classes from an empty index. Give it");
  }
  const positions = checkedPositions("oneHot", index, MAX_ELEMENTS, () => "any number of classes");
  return (
    Number(item(runReduction("max", positions, { axes: [...index.layout.shape.keys()], keepdim: false }))) + 1
  );
}

export function oneHot(givenIndex: RawTensor, givenClasses?: number): RawTensor {
  const index = expectIndex("oneHot", givenIndex);
  return withTemporaries(() => {
    const classes = givenClasses === undefined ? countClasses(index) : checkSize("oneHot", givenClasses);
    const shape = checkLimits("oneHot", [...index.layout.shape, classes]);
    const positions = reshapeTo(
      [checkedPositions("oneHot", index, classes, () => `${classes} classes`)],
      shape.with(-1, 1),
    );
    const out = filledWith(shape, "int64", 0n);
    return scatterInto(out, positions, repeatedFor("oneHot", positions, 1, out), {
      axis: index.ndim,
      combine: "replace",
    });
  });
}
