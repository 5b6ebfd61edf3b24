import { RawTensor } from "../../autograd/raw-tensor.js";
import { dense } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { narrowed, reshaped, withBuffer } from "../../backends/operands.js";
import { type Encoding, ENCODINGS, SCALE_BLOCK } from "../../core/encodings.js";
import { DTypeError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { Storage } from "../../core/storage.js";

/** Values are encoded this many at a time, so that changing an encoding never widens a whole tensor. */
const STRETCH = 2 ** 18;
const LARGEST_FLOAT32 = 3.4028234663852886e38;

function encodeStretch(out: Operand, source: Operand): void {
  withBuffer(out, out.layout.shape, (values) => {
    kernels.copy(values, source);
    // Such a value would spoil the others that share its scale.
    const refusal = (value: unknown): Error => new RangeError(`compact: int8 cannot hold ${value}`);
    if (out.storage.compact?.scales) kernels.checkRange(values, -LARGEST_FLOAT32, LARGEST_FLOAT32, refusal);
    kernels.encode(out, values);
  });
}

export function compact(input: RawTensor, encoding: Encoding): RawTensor {
  const { storage, layout, numel } = input;
  if (!ENCODINGS.includes(encoding)) {
    throw new DTypeError(
      `compact: an encoding is one of ${ENCODINGS.join(", ")}; got ${showValue(encoding)}`,
    );
  }
  if (input.dtype !== "float32") {
    throw new DTypeError(`compact: needs float32; got ${input.dtype}. Convert it with to("float32")`);
  }
  if (storage.compact?.encoding === encoding && numel === storage.length) return input.withLayout(layout);
  return withTemporaries(() => {
    const scales = encoding === "int8" ? new Storage("float32", Math.ceil(numel / SCALE_BLOCK)) : undefined;
    const codes = new Storage(scales ? "int8" : "int16", numel);
    const out = new RawTensor(Storage.encoded({ encoding, codes, scales }), Layout.rowMajor(layout.shape));
    const [results, values] = [reshaped(out, [numel]), reshaped(dense(input), [numel])];
    for (let start = 0; start < numel; start += STRETCH) {
      const count = Math.min(STRETCH, numel - start);
      encodeStretch(narrowed(results, 0, start, count), narrowed(values, 0, start, count));
    }
    return out;
  });
}
