import type { DType } from "../../../types/dtype.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { toElement } from "../../core/dtype.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkFillValue } from "../../core/rules/destination.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor, expectValue } from "../arguments.js";
import { to } from "../copy/copy.js";
import { choose } from "../elementwise/choose.js";
import { asTensor, broadcastLayout, commonDType, layoutOf } from "../elementwise/operands.js";
import { writeInPlace } from "../elementwise/write.js";
import { checkMaskDType } from "./rules/indexing.js";

export function expectMask(operation: string, value: unknown): RawTensor {
  const mask = expectTensor(operation, value);
  checkMaskDType(operation, mask.dtype);
  return mask;
}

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
