import type { DType } from "../../../types/dtype.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { checkDType } from "../../core/dtype.js";

const convert = primitive<[RawTensor], DType>({
  name: "copy",
  forward([input], dtype) {
    const out = RawTensor.allocate(input.layout.shape, dtype);
    kernels.copy(out, input);
    return out;
  },
  gradient: () => (grad) => grad,
});

const alias = primitive<[RawTensor]>({
  name: "alias",
  forward: ([input]) => input.withLayout(input.layout),
  gradient: () => (grad) => grad,
});

/** A row-major copy. */
export function clone(input: RawTensor): RawTensor {
  return convert([input], input.dtype);
}

/** A row-major tensor, which shares the storage of `input` if that already is one. */
export function contiguous(input: RawTensor): RawTensor {
  return input.layout.isContiguous ? alias([input]) : clone(input);
}

/** A row-major copy in another dtype, or a view of `input` if it already has that one. */
export function to(input: RawTensor, dtype: unknown): RawTensor {
  return dtype === input.dtype ? alias([input]) : convert([input], checkDType("to", dtype));
}
