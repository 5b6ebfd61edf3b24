// Choosing between two values by a mask. Multiplying by the mask instead would let NaN and infinity through.
import type { DType } from "../../../types/dtype.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { asTensor, broadcastLayout, runPair } from "./operands.js";

/** The result has the shape of `like`. */
export const choose: Defined<
  [mask: RawTensor, whenTrue: RawTensor, whenFalse: RawTensor],
  { like: Layout; dtype: DType }
> = defineOp({
  name: "where",
  forward: ([mask, whenTrue, whenFalse], { like, dtype }) =>
    runPair(
      (out, left, right) => kernels.where(out, mask, left, right),
      dtype,
      allocateLike(like, dtype),
      whenTrue,
      whenFalse,
    ),
  save: ({ inputs: [mask] }) => [mask],
  gradient: (grad, { saved: [mask], needs }) => [
    undefined,
    needs[1] && keepWhere(mask, grad),
    needs[2] && zeroWhere(mask, grad),
  ],
});

function chooseOrZero(mask: RawTensor, values: RawTensor, keptWhen: boolean): RawTensor {
  const settings = { like: broadcastLayout("where", values.layout, mask.layout), dtype: values.dtype };
  return withTemporaries(() => {
    const zero = asTensor("where", 0, values.dtype);
    return choose(keptWhen ? [mask, values, zero] : [mask, zero, values], settings);
  });
}

/** `values` where `mask` holds and 0 elsewhere. */
export function keepWhere(mask: RawTensor, values: RawTensor): RawTensor {
  return chooseOrZero(mask, values, true);
}

/** `values` with 0 where `mask` holds. */
export function zeroWhere(mask: RawTensor, values: RawTensor): RawTensor {
  return chooseOrZero(mask, values, false);
}
