// PyTorch hands out random draws in the order that a tensor's elements lie in memory, not in row-major order.
import type { DType } from "../../../types/dtype.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import type { RandomStream } from "../../backends/js/random/stream.js";
import type { Distribution } from "../../backends/kernels.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { packedLike } from "../../core/view-layouts.js";
import { writeInPlace } from "../elementwise/write.js";

/** Fills the memory of a tensor that has no gaps. */
function drawInto({ storage, layout }: RawTensor, stream: RandomStream, distribution: Distribution): void {
  kernels.draw({ storage, layout: Layout.rowMajor([layout.numel], layout.offset) }, stream, distribution);
}

/** A new tensor in a packed layout. */
export function sample(
  layout: Layout,
  dtype: DType,
  stream: RandomStream,
  distribution: Distribution,
): RawTensor {
  const result = new RawTensor(new Storage(dtype, layout.numel), layout);
  drawInto(result, stream, distribution);
  return result;
}

/** Overwrites `target` with draws, in the order of its memory. */
export function sampleInto(
  operation: string,
  target: RawTensor,
  stream: RandomStream,
  distribution: Distribution,
): RawTensor {
  return writeInPlace(operation, target, [], {
    compute: () => sample(packedLike(target.layout), target.dtype, stream, distribution),
    direct: target.layout.isContiguous ? () => drawInto(target, stream, distribution) : undefined,
    ignoresPrevious: true,
  });
}
