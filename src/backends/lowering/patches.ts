// The windows of a convolution, as an overlapping view of its padded input, for any number of spatial axes.
import type { Shape } from "../../../types/shape.js";
import { elementCount } from "../../core/rules/sizes.js";
import { kernels } from "../dispatch.js";
import type { ConvGeometry, Operand } from "../kernels.js";
import { narrowed, restrided, withBuffer } from "../operands.js";

/** About how many elements of windows are copied out at a time, so that they stay in cache. */
const PIECE_ELEMENTS = 2 ** 19;
/** With fewer windows than this, a product spends too much of its time on the weight. */
const FEWEST_WINDOWS = 256;

/** Some rows (entries of the first spatial axis) of some images. Either the rows are all, or there is one image. */
export interface Piece {
  readonly image: number;
  readonly images: number;
  readonly row: number;
  readonly rows: number;
}

/** Cuts an output into pieces. */
export function piecesOf([batch, , height, ...others]: Shape, weight: Shape, groups: number): Piece[] {
  const area = height * elementCount(others);
  const windows = Math.max(FEWEST_WINDOWS, PIECE_ELEMENTS / (elementCount(weight.slice(1)) * groups + 1));
  // An even number of rows wastes no half of a Winograd tile.
  const rows = 2 * Math.ceil(height / 2 / Math.ceil(area / windows));
  const images = Math.max(1, Math.floor(windows / area));
  const pieces: Piece[] = [];
  for (let image = 0; image < batch && area > 0; image += images) {
    for (let row = 0; row < height; row += rows) {
      pieces.push({
        image,
        images: Math.min(images, batch - image),
        row,
        rows: Math.min(rows, height - row),
      });
    }
  }
  return pieces;
}

export function pieceOf(whole: Operand, { image, images, row, rows }: Piece): Operand {
  return narrowed(narrowed(whole, 0, image, images), 2, row, rows);
}

export function hasPadding({ padding }: ConvGeometry): boolean {
  return padding.some((amount) => amount > 0);
}

/** Lends zeros in the padded shape of `images`, and the part of them that is not padding. */
export function withPaddedZeros<Result>(
  images: Operand,
  { padding }: ConvGeometry,
  use: (padded: Operand, interior: Operand) => Result,
): Result {
  const { shape } = images.layout;
  return withBuffer(
    images,
    shape.map((size, axis) => size + (padding[axis - 2] ?? 0)),
    (padded) => {
      const { strides } = padded.layout;
      const before = padding.reduce(
        (shift, amount, axis) => shift + Math.floor(amount / 2) * strides[axis + 2],
        0,
      );
      kernels.fill(padded, 0);
      return use(padded, restrided(padded, shape, strides, before));
    },
  );
}

export function withPadding<Result>(
  images: Operand,
  geometry: ConvGeometry,
  use: (padded: Operand) => Result,
): Result {
  if (!hasPadding(geometry)) return use(images);
  return withPaddedZeros(images, geometry, (padded, interior) => {
    kernels.copy(interior, images);
    return use(padded);
  });
}

/** The view `[image, channel, ...place in the kernel, ...place in the output]` for a piece of `output`. */
export function windowsOf(
  padded: Operand,
  { image, images, row, rows }: Piece,
  weight: Shape,
  output: Shape,
  { stride, dilation }: ConvGeometry,
): Operand {
  const [imageStep, channelStep, ...steps] = padded.layout.strides;
  return restrided(
    padded,
    [images, padded.layout.shape[1], ...weight.slice(2), rows, ...output.slice(3)],
    [
      imageStep,
      channelStep,
      ...steps.map((step, axis) => step * dilation[axis]),
      ...steps.map((step, axis) => step * stride[axis]),
    ],
    image * imageStep + row * steps[0] * stride[0],
  );
}
