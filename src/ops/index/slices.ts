// Operations that take or write along one axis, built on `gather` and `scatter`.
import { expandTo } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import type { Combine } from "../../backends/kernels.js";
import { checkParameterShape } from "../../core/rules/parameter.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor } from "../arguments.js";
import { flatten } from "../view/reshape.js";
import { resolveRealAxis } from "../view/rules/select.js";
import { expectIndex, positionsAlong, scatterValues, wrappedPositions } from "./indexing.js";
import { checkSourceDType, indexSelectShape } from "./rules/indexing.js";
import { takeAlongShape } from "./rules/slices.js";
import { gatherAlong, spreadOut } from "./selection.js";

export function takeAlongDim(input: RawTensor, given: RawTensor, givenAxis?: number): RawTensor {
  const operation = "takeAlongDim";
  const index = expectIndex(operation, given);
  return withTemporaries(() => {
    const [source, chosen] = givenAxis === undefined ? [flatten(input), flatten(index)] : [input, index];
    const { shape } = source.layout;
    const axis = resolveRealAxis(operation, shape, givenAxis ?? 0);
    const result = takeAlongShape(shape, axis, chosen.layout.shape);
    const positions = expandTo([wrappedPositions(operation, chosen, shape, axis)], result);
    return gatherAlong([expandTo([source], result.with(axis, shape[axis])), positions], axis);
  });
}

type WriteSlices = (input: RawTensor, axis: number, index: RawTensor, source: RawTensor) => RawTensor;

function slicesForm(operation: string, combine: Combine, isInPlace: boolean): WriteSlices {
  return (input, givenAxis, givenIndex, givenSource) => {
    const { shape } = input.layout;
    const axis = resolveRealAxis(operation, shape, givenAxis);
    const index = expectIndex(operation, givenIndex);
    const wanted = indexSelectShape(operation, shape, axis, index.layout.shape);
    const source = expectTensor(operation, givenSource);
    checkSourceDType(operation, source.dtype, input.dtype);
    checkParameterShape(operation, "source", source.layout.shape, wanted);
    return withTemporaries(() => {
      const positions = spreadOut(positionsAlong(operation, index, shape, axis), shape, axis);
      return scatterValues(operation, input, positions, source, { axis, combine }, isInPlace);
    });
  };
}

export const indexAdd: WriteSlices = slicesForm("indexAdd", "add", false);
export const indexAdd_: WriteSlices = slicesForm("indexAdd_", "add", true);
export const indexCopy: WriteSlices = slicesForm("indexCopy", "replace", false);
export const indexCopy_: WriteSlices = slicesForm("indexCopy_", "replace", true);
