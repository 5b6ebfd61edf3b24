// Winograd's minimal filtering, F(2 × 2, 3 × 3). Each 2 × 2 tile of the output takes 16 multiplications for each
// pair of channels, where its four windows would take 36. The transforms only add and halve, so little precision
// is lost, but an infinite pixel gives NaN.
import type { Shape } from "../../../types/shape.js";
import { kernels } from "../dispatch.js";
import type { Operand } from "../kernels.js";
import { compiledFor } from "../wasm/elementwise.js";
import { addressOf, launch, place } from "../wasm/launch.js";
import { numbersOf } from "../js/numbers.js";
import { permuted, reshaped, withBuffer } from "./views.js";

/** With less than these, the transforms cost more than they save. */
const FEWEST_CHANNELS = 16;
const FEWEST_TILES = 64;
const NARROWEST = 6;
/** Rough nanoseconds for a term. */
const TRANSFORM_COST = 0.3;

/** Along each axis, how the three weights of a filter make its four terms. */
const FILTER_TERMS = [
  [1, 0, 0],
  [0.5, 0.5, 0.5],
  [0.5, -0.5, 0.5],
  [0, 0, 1],
];

/** Whether it pays for a float32 convolution with no stride, dilation or groups. Both shapes have four axes. */
export function suitsWinograd([outputs, inputs, ...kernel]: Shape, [batch, , height, width]: Shape): boolean {
  const isLarge = Math.min(outputs, inputs) >= FEWEST_CHANNELS && batch * height * width >= 4 * FEWEST_TILES;
  return isLarge && width >= NARROWEST && kernel.every((size) => size === 3);
}

/** Lends the `[16, out, in]` terms of a contiguous `[out, in, 3, 3]` weight. */
export function withFilterTerms<Result>(weight: Operand, use: (terms: Operand) => Result): Result {
  const [outputs, inputs] = weight.layout.shape;
  const factors = FILTER_TERMS.flatMap((down) =>
    FILTER_TERMS.flatMap((across) => down.flatMap((first) => across.map((second) => first * second))),
  );
  return withBuffer(weight, [16, outputs * inputs], (terms) => {
    withBuffer(weight, [16, 9], (transform) => {
      numbersOf(transform).set(factors);
      kernels.matmul(terms, transform, permuted(reshaped(weight, [outputs * inputs, 9]), [1, 0]));
    });
    return use(reshaped(terms, [16, outputs, inputs]));
  });
}

/**
 * Convolves padded `images` into `out`. The planes of both must be contiguous, as must `bias`. Gives false, with
 * `out` unspecified, if the compiled transforms cannot run.
 */
export function tryWinograd(
  out: Operand,
  images: Operand,
  filterTerms: Operand,
  bias: Operand | undefined,
): boolean {
  const [batch, outputs, height, width] = out.layout.shape;
  const [down, across] = [Math.ceil(height / 2), Math.ceil(width / 2)];
  const transform = (
    name: string,
    terms: Operand,
    pixels: Operand,
    written: Operand,
    read: Operand,
  ): boolean => {
    const kernel = compiledFor(name, "float32");
    if (kernel === undefined || !place([written], bias ? [read, bias] : [read])) return false;
    const { shape, strides } = pixels.layout;
    const words = [addressOf(terms), addressOf(pixels), 4 * strides[0], 4 * strides[1], shape[2], shape[3]];
    words.push(shape[1], batch, down, across, bias ? addressOf(bias) : 0);
    launch(kernel, batch * shape[1], terms.layout.numel * TRANSFORM_COST, words);
    return true;
  };
  return withBuffer(out, [16, images.layout.shape[1], batch * down * across], (terms) =>
    withBuffer(out, [16, outputs, batch * down * across], (products) => {
      if (!transform("winogradInput", terms, images, terms, images)) return false;
      kernels.matmul(products, filterTerms, terms);
      return transform("winogradOutput", products, out, out, products);
    }),
  );
}
