import { alias, convert } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkDType } from "../../core/dtype.js";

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
