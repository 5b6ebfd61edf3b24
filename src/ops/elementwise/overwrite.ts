// Overwriting a tensor with other values. The in-place arithmetic is defined beside each operation.
import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { toElement } from "../../core/dtype.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkFillValue } from "../../core/rules/destination.js";
import { expectTensor } from "../arguments.js";
import { asTensor } from "./operands.js";
import { writeInPlace } from "./write.js";

/** `source` in the shape and dtype of `previous`, which stays in the graph with a gradient of zero. */
const replace = defineOp<[previous: RawTensor, source: RawTensor]>({
  name: "copy_",
  forward: ([previous, source]) => {
    const out = allocateLike(previous.layout, previous.dtype);
    kernels.copy(out, source);
    return out;
  },
  gradient: (grad, { needs }) => [needs[0] && filledWith([], grad.dtype, 0), grad],
});

function copyFrom(operation: string, target: RawTensor, source: RawTensor): RawTensor {
  return writeInPlace(operation, target, [source], {
    compute: (previous, inputs) => replace([previous, inputs[0]]),
    direct: (_, inputs) => kernels.copy(target, inputs[0]),
    ignoresPrevious: true,
  });
}

function fillWith(operation: string, target: RawTensor, value: unknown): RawTensor {
  const element = toElement(operation, value, target.dtype);
  return writeInPlace(operation, target, [], {
    compute: (previous) => replace([previous, asTensor(operation, element, target.dtype)]),
    direct: () => kernels.fill(target, element),
    ignoresPrevious: true,
  });
}

export function copy_(target: RawTensor, givenSource: unknown): RawTensor {
  const source = expectTensor("copy_", givenSource);
  checkBroadcastsTo("copy_", source.layout.shape, target.layout.shape);
  return copyFrom("copy_", target, source);
}

export function fill_(target: RawTensor, value: unknown): RawTensor {
  if (!(value instanceof RawTensor)) return fillWith("fill_", target, value);
  checkFillValue("fill_", value.layout.shape, "copy_");
  return copyFrom("fill_", target, value);
}

export function zero_(target: RawTensor): RawTensor {
  return fillWith("zero_", target, 0);
}
