// Convolutions whose filters each read one channel. As products they would copy far more than they compute.
import type { ConvGeometry, Operand } from "../kernels.js";
import { withPadding } from "../lowering/patches.js";
import { withContiguous } from "../operands.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";

/** Rough nanoseconds for a multiplication. */
const TAP_COST = 0.2;

export function depthwise(
  out: Operand,
  input: Operand,
  weight: Operand,
  bias: Operand | undefined,
  geometry: ConvGeometry,
): boolean {
  const { stride, dilation, groups } = geometry;
  const [[filters, inputs, ...window], [batch, , rows, columns]] = [weight.layout.shape, out.layout.shape];
  const suits = groups > 1 && inputs === 1 && window.length === 2 && stride[1] === 1 && out.layout.numel > 0;
  const kernel = suits ? compiledFor("depthwise", out.storage.dtype) : undefined;
  if (kernel === undefined) return false;
  return withPadding(input, geometry, (padded) =>
    withContiguous(padded, (images) => {
      if (!place([out], bias ? [images, weight, bias] : [images, weight])) return false;
      const [height, width] = images.layout.shape.slice(2);
      const words = [
        ...[out, images, weight].map(addressOf),
        bias ? addressOf(bias) : 0,
        filters,
        filters / groups,
      ];
      words.push(rows, 4 * columns, ...window);
      words.push(
        ...[height * width, stride[0] * width, dilation[0] * width, dilation[1]].map((step) => 4 * step),
      );
      launch(kernel, batch * filters, out.layout.numel * window[0] * window[1] * TAP_COST, words);
      return true;
    }),
  );
}
