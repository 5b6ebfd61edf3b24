// Winograd's minimal filtering, F(2 × 2, 3 × 3). Each 2 × 2 tile of the output takes 16 multiplications for each
// pair of channels, where its four windows would take 36. The transforms only add and halve, so little precision
// is lost. But they mix the taps of a filter, so they are not used on a value that is not finite, nor on a
// filter with a tap of 0, which must hide its pixel exactly, as in a masked convolution.
import { kernels } from "../dispatch.js";
import { numbersOf } from "../js/numbers.js";
import type { ConvGeometry, Operand } from "../kernels.js";
import { pieceOf, piecesOf, withPadding } from "../lowering/patches.js";
import { narrowed, permuted, reshaped, restrided, withBuffer, withContiguous } from "../operands.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";

/** With less than these, the transforms cost more than they save. */
const FEWEST_CHANNELS = 16;
const FEWEST_TILES = 64;
const NARROWEST = 6;
/** How many times as much a filter costs on its own, and what each such call adds. */
const LONE_FILTER_COST = 32;
const CALL_COST_IN_PIXELS = 8192;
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

/**
 * The 3 × 3 filters that have a tap of 0, by their place in the weight. Rounding leaves a few in most trained
 * weights. Gives `undefined` if there are too many to be worth convolving one by one.
 */
function filtersWithZeros(weight: Operand, pixels: number): number[] | undefined {
  const taps = numbersOf(weight);
  const most = (taps.length / 9 / LONE_FILTER_COST) * (pixels / (pixels + CALL_COST_IN_PIXELS));
  const found: number[] = [];
  for (let at = taps.indexOf(0); at >= 0; at = taps.indexOf(0, 9 * Math.floor(at / 9 + 1))) {
    if (found.push(Math.floor(at / 9)) > most) return undefined;
  }
  return found;
}

/** Adds to `out` what one filter makes of its input channel. */
function addFilter(
  out: Operand,
  input: Operand,
  weight: Operand,
  filter: number,
  geometry: ConvGeometry,
): void {
  const inputs = weight.layout.shape[1];
  const target = narrowed(out, 1, Math.floor(filter / inputs), 1);
  const taps = restrided(weight, [1, 1, 3, 3], [9, 9, 3, 1], 9 * filter);
  withBuffer(out, target.layout.shape, (term) => {
    kernels.convolution(term, narrowed(input, 1, filter % inputs, 1), taps, undefined, geometry);
    kernels.binary("add", target, target, term);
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
  if (!suitsWinograd(out, weight, geometry)) return false;
  const [outputs, inputs] = weight.layout.shape;
  const apart = filtersWithZeros(weight, out.layout.numel / outputs);
  if (apart === undefined || !hasFiniteSum(weight) || !hasFiniteSum(input)) return false;
  const isDone = withPadding(input, geometry, (padded) =>
    withContiguous(padded, (images) =>
      withFilterTerms(weight, (terms) => {
        for (const filter of apart) kernels.fill(restrided(terms, [16], [outputs * inputs], filter), 0);
        return piecesOf(out.layout.shape, weight.layout.shape, 1).every((piece) =>
          tryTiles(pieceOf(out, piece), pieceOf(images, { ...piece, rows: piece.rows + 2 }), terms, bias),
        );
      }),
    ),
  );
  if (isDone) for (const filter of apart) addFilter(out, input, weight, filter, geometry);
  return isDone;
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
