// Winograd's minimal filtering, F(2 × 2, 3 × 3). Each 2 × 2 tile of the output takes 16 multiplications for each
// pair of channels, where its four windows would take 36. The transforms only add and halve, so little precision
// is lost. But they mix the taps of a filter, so they are not used where a tap is 0 or a value is not finite.
import { kernels } from "../dispatch.js";
import { numbersOf } from "../js/numbers.js";
import type { ConvGeometry, Operand } from "../kernels.js";
import { pieceOf, piecesOf, withPadding } from "../lowering/patches.js";
import { permuted, reshaped, restrided, withBuffer, withContiguous } from "../operands.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";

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

function suitsWinograd(out: Operand, weight: Operand, { stride, dilation, groups }: ConvGeometry): boolean {
  const [[outputs, inputs, ...kernel], [batch, , height, width]] = [weight.layout.shape, out.layout.shape];
  return (
    String(kernel) === "3,3" &&
    [...stride, ...dilation, groups].every((setting) => setting === 1) &&
    Math.min(outputs, inputs) >= FEWEST_CHANNELS &&
    batch * height * width >= 4 * FEWEST_TILES &&
    width >= NARROWEST &&
    compiledFor("winogradInput", out.storage.dtype) !== undefined
  );
}

/** A sum that overflows only sends the work to the direct method. */
function hasFiniteSum(operand: Operand): boolean {
  return withBuffer(operand, [], (total) => {
    kernels.reduce("sum", total, operand, [...operand.layout.shape.keys()]);
    return Number.isFinite(numbersOf(total)[0]);
  });
}

/** A tap that is 0 must hide its pixel exactly, as in a masked convolution. */
function hasZeroTap(weight: Operand): boolean {
  return withBuffer(weight, weight.layout.shape, (reciprocals) => {
    kernels.unary("reciprocal", reciprocals, weight);
    return !hasFiniteSum(reciprocals);
  });
}

/** Lends the `[16, out, in]` terms of a contiguous `[out, in, 3, 3]` weight. */
function withFilterTerms<Result>(weight: Operand, use: (terms: Operand) => Result): Result {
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
function tryTiles(out: Operand, images: Operand, filterTerms: Operand, bias: Operand | undefined): boolean {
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

export function convolution(
  out: Operand,
  input: Operand,
  weight: Operand,
  bias: Operand | undefined,
  geometry: ConvGeometry,
): boolean {
  if (!suitsWinograd(out, weight, geometry) || hasZeroTap(weight)) return false;
  if (!hasFiniteSum(weight) || !hasFiniteSum(input)) return false;
  return withPadding(input, geometry, (padded) =>
    withContiguous(padded, (images) =>
      withFilterTerms(weight, (terms) =>
        piecesOf(out.layout.shape, weight.layout.shape, 1).every((piece) =>
          tryTiles(pieceOf(out, piece), pieceOf(images, { ...piece, rows: piece.rows + 2 }), terms, bias),
        ),
      ),
    ),
  );
}

/** Another 3 × 3 convolution: by the filters turned about, with their channels swapped. */
export function convolutionInputGradient(
  out: Operand,
  grad: Operand,
  weight: Operand,
  geometry: ConvGeometry,
): boolean {
  if (!suitsWinograd(out, weight, geometry) || geometry.padding.some((amount) => amount > 4)) return false;
  const [outputs, inputs] = weight.layout.shape;
  const padding = geometry.padding.map((amount) => 4 - amount);
  return withContiguous(restrided(weight, [inputs, outputs, 3, 3], [9, 9 * inputs, -3, -1], 8), (turned) =>
    convolution(out, grad, turned, undefined, { ...geometry, padding }),
  );
}
