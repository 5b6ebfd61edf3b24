import type { DType } from "../../../types/dtype.js";
import { copyAs } from "../../autograd/fit.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { coordinatesOf, positionsOfFlags } from "../../backends/selection.js";
import { broadcastShape, checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkFillValue } from "../../core/rules/destination.js";
import { checkMaskDType } from "./rules/indexing.js";
import { checkLimits } from "../../core/rules/sizes.js";
import { toElement } from "../../core/dtype.js";
import type { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor } from "../arguments.js";
import { to } from "../copy/copy.js";
import {
  allocateLike,
  asTensor,
  broadcastLayout,
  commonDType,
  expectValue,
  keepWhere,
  layoutOf,
  runPair,
  zeroWhere,
} from "../elementwise/operands.js";
import { expand, flatten } from "../view/reshape.js";
import { takeSlices } from "./selection.js";
import { writeInPlace } from "../elementwise/write.js";

function expectMask(operation: string, value: unknown): RawTensor {
  const mask = expectTensor(operation, value);
  checkMaskDType(operation, mask.dtype);
  return mask;
}

const choose = primitive<
  [mask: RawTensor, whenTrue: RawTensor, whenFalse: RawTensor],
  { like: Layout; dtype: DType }
>({
  name: "where",
  forward: ([mask, whenTrue, whenFalse], { like, dtype }) =>
    runPair(
      (out, left, right) => kernels.where(out, mask, left, right),
      dtype,
      allocateLike(like, dtype),
      whenTrue,
      whenFalse,
    ),
  gradient({ inputs: [mask], index, save }) {
    const savedMask = save(mask);
    return (grad) => (index === 1 ? keepWhere : zeroWhere)(savedMask(), grad);
  },
});

export function where(givenMask: unknown, givenTrue: unknown, givenFalse: unknown): RawTensor {
  const mask = expectMask("where", givenMask);
  const whenTrue = expectValue("where", givenTrue);
  const whenFalse = expectValue("where", givenFalse);
  const dtype = commonDType(whenTrue, whenFalse);
  const like = broadcastLayout(
    "where",
    broadcastLayout("where", mask.layout, layoutOf(whenTrue)),
    layoutOf(whenFalse),
  );
  return withTemporaries(() =>
    choose([mask, asTensor("where", whenTrue, dtype), asTensor("where", whenFalse, dtype)], { like, dtype }),
  );
}

/** A caller's number, or tensor of rank 0, as a tensor of `dtype`. */
function fillValue(operation: string, value: unknown, dtype: DType): RawTensor {
  if (typeof value !== "object") return asTensor(operation, toElement(operation, value, dtype), dtype);
  const tensor = expectTensor(operation, value);
  checkFillValue(operation, tensor.layout.shape, "where");
  return to(tensor, dtype);
}

export function maskedFill(input: RawTensor, givenMask: unknown, value: unknown): RawTensor {
  const mask = expectMask("maskedFill", givenMask);
  const { dtype } = input;
  const like = broadcastLayout("maskedFill", input.layout, mask.layout);
  return withTemporaries(() => choose([mask, fillValue("maskedFill", value, dtype), input], { like, dtype }));
}

export function maskedFill_(target: RawTensor, givenMask: unknown, value: unknown): RawTensor {
  const mask = expectMask("maskedFill_", givenMask);
  const { layout, dtype } = target;
  checkBroadcastsTo("maskedFill_", mask.layout.shape, layout.shape);
  return withTemporaries(() =>
    writeInPlace("maskedFill_", target, [mask, fillValue("maskedFill_", value, dtype)], {
      compute: (previous, inputs) => choose([...inputs, previous], { like: layout, dtype }),
      direct: (_, inputs) => kernels.where(target, ...inputs, target),
    }),
  );
}

/** The row-major positions of the elements that are not zero. Leaves a temporary behind. */
function nonzeroPositions(input: RawTensor): Int32Array {
  return positionsOfFlags(copyAs(input, "bool").storage.elements(), input.numel);
}

export function maskedSelect(input: RawTensor, givenMask: unknown): RawTensor {
  const mask = expectMask("maskedSelect", givenMask);
  const shape = broadcastShape("maskedSelect", input.layout.shape, mask.layout.shape);
  return withTemporaries(() =>
    takeSlices(flatten(expand(input, shape)), 0, nonzeroPositions(expand(mask, shape))),
  );
}

export function nonzero(input: RawTensor): RawTensor {
  return withTemporaries(() => {
    const positions = nonzeroPositions(input);
    const shape = checkLimits("nonzero", [positions.length, input.ndim]);
    return copyAs(RawTensor.adopt(coordinatesOf(positions, input.layout.shape), shape, "int32"), "int64");
  });
}
