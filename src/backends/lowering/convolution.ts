// Convolution as matrix products. The windows of an image are an overlapping view of it; copied out, they are a
// matrix with a column for each window, which the weight multiplies.
import type { Shape } from "../../../types/shape.js";
import type { ConvGeometry } from "../../ops/spatial/rules/conv.js";
import { kernels } from "../dispatch.js";
import type { Operand } from "../kernels.js";
import { permuted, reshaped, view, withBuffer, withContiguous } from "./views.js";
import { suitsWinograd, tryWinograd, withFilterTerms } from "./winograd.js";

/** About how many elements of windows are copied out at a time, so that they stay in cache. */
const PIECE_ELEMENTS = 2 ** 19;
/** With fewer windows than this, a product spends too much of its time on the weight. */
const FEWEST_WINDOWS = 256;

/** Some rows of the output of some images. Either the rows are all of them, or there is one image. */
interface Piece {
  readonly image: number;
  readonly images: number;
  readonly row: number;
  readonly rows: number;
}

/** One convolution's sizes. Weights and outputs must be contiguous, and so must `grad` for the input's gradient. */
export class Convolution {
  declare private readonly geometry: ConvGeometry;
  /** Each of these has four axes. */
  declare private readonly input: Shape;
  declare private readonly weight: Shape;
  declare private readonly output: Shape;
  /** How many elements one window of one group has. */
  declare private readonly depth: number;

  constructor(input: Shape, weight: Shape, output: Shape, geometry: ConvGeometry) {
    this.geometry = geometry;
    this.input = this.asImages(input, 1);
    this.weight = this.asImages(weight, 1);
    this.output = this.asImages(output, 1);
    this.depth = this.weight[1] * this.weight[2] * this.weight[3];
  }

  /** `bias` must be contiguous. */
  forward(out: Operand, input: Operand, weight: Operand, bias: Operand | undefined): void {
    this.withPadded(input, (padded) => {
      if (this.takesTiles(out) && this.tryTiles(out, padded, weight, bias)) return;
      for (const piece of this.pieces)
        this.multiplyWindows(this.pieceOf(out, piece), this.windowsOf(padded, piece), weight, bias);
    });
  }

  inputGradient(out: Operand, grad: Operand, weight: Operand): void {
    if (this.takesTiles(out) && this.geometry.padding.every((padding) => padding <= 4))
      return this.convolveBack(out, grad, weight);
    const { groups } = this.geometry;
    const filters = permuted(this.filtersOf(weight), [0, 2, 1]);
    const accumulate = (padded: Operand): void => {
      kernels.fill(padded, 0);
      this.pieces.forEach((piece) => {
        const source = this.pieceOf(grad, piece);
        const [imageStep, channelStep] = source.layout.strides;
        const [count, channels] = [piece.rows * this.output[3], this.output[1] / groups];
        const rows = view(
          source,
          [piece.images, groups, channels, count],
          [imageStep, channels * channelStep, channelStep, 1],
        );
        const windows = this.windowsOf(padded, piece);
        withBuffer(out, windows.layout.shape, (parts) => {
          kernels.matmul(reshaped(parts, [piece.images, groups, this.depth, count]), filters, rows);
          addToWindows(windows, parts);
        });
      });
    };
    if (!this.isPadded) return accumulate(reshaped(out, this.input));
    withBuffer(out, this.paddedShape, (padded) => {
      accumulate(padded);
      kernels.copy(reshaped(out, this.input), this.interiorOf(padded));
    });
  }

  weightGradient(out: Operand, grad: Operand, input: Operand): void {
    const { groups } = this.geometry;
    const total = this.filtersOf(out);
    kernels.fill(total, 0);
    this.withPadded(input, (padded) =>
      this.pieces.forEach((piece) => {
        // With the images next to the positions, one product sums over both.
        const count = piece.images * piece.rows * this.output[3];
        withContiguous(permuted(this.pieceOf(grad, piece), [1, 0, 2, 3]), (grads) =>
          withContiguous(permuted(this.windowsOf(padded, piece), [1, 2, 3, 0, 4, 5]), (windows) =>
            withBuffer(out, total.layout.shape, (term) => {
              const columns = permuted(reshaped(windows, [groups, this.depth, count]), [0, 2, 1]);
              kernels.matmul(term, reshaped(grads, [groups, this.output[1] / groups, count]), columns);
              kernels.binary("add", total, total, term);
            }),
          ),
        );
      }),
    );
  }

  private multiplyWindows(
    target: Operand,
    windows: Operand,
    weight: Operand,
    bias: Operand | undefined,
  ): void {
    const { groups } = this.geometry;
    const [images, channels, rows, columns] = target.layout.shape;
    const finish = (product: Operand): void => {
      withContiguous(windows, (copy) =>
        kernels.matmul(
          reshaped(product, [images, groups, channels / groups, rows * columns]),
          this.filtersOf(weight),
          reshaped(copy, [images, groups, this.depth, rows * columns]),
        ),
      );
      if (bias !== undefined) kernels.binary("add", target, product, reshaped(bias, [channels, 1, 1]));
      else if (product !== target) kernels.copy(target, product);
    };
    if (target.layout.isContiguous) finish(target);
    else withBuffer(target, target.layout.shape, finish);
  }

  private takesTiles({ storage }: Operand): boolean {
    const { stride, dilation, groups } = this.geometry;
    const isPlain = [...stride, ...dilation, groups].every((setting) => setting === 1);
    return isPlain && storage.dtype === "float32" && suitsWinograd(this.weight, this.output);
  }

  private tryTiles(out: Operand, padded: Operand, weight: Operand, bias: Operand | undefined): boolean {
    return withContiguous(padded, (images) =>
      withFilterTerms(weight, (terms) =>
        this.pieces.every((piece) => {
          const covered = this.pieceOf(images, { ...piece, rows: piece.rows + 2 });
          return tryWinograd(this.pieceOf(out, piece), covered, terms, bias);
        }),
      ),
    );
  }

  /** The input's gradient as another 3 × 3 convolution: by the filters turned about, with their channels swapped. */
  private convolveBack(out: Operand, grad: Operand, weight: Operand): void {
    const [outputs, inputs] = this.weight;
    const padding = this.geometry.padding.map((each) => 4 - each);
    withContiguous(view(weight, [inputs, outputs, 3, 3], [9, 9 * inputs, -3, -1], 8), (turned) => {
      const back = new Convolution(this.output, turned.layout.shape, this.input, {
        ...this.geometry,
        padding,
      });
      back.forward(out, grad, turned, undefined);
    });
  }

  /** Sizes or strides with four axes: a signal is an image one element wide, and a lone image a batch. */
  private asImages(values: readonly number[], filler: number): number[] {
    const planar = this.geometry.stride.length === 1 ? [...values, filler] : [...values];
    return planar.length === 3 ? [filler, ...planar] : planar;
  }

  private get isPadded(): boolean {
    return this.geometry.padding.some((padding) => padding > 0);
  }

  private get paddedShape(): Shape {
    return this.input.map((size, axis) => size + (this.geometry.padding[axis - 2] ?? 0));
  }

  private interiorOf(padded: Operand): Operand {
    const { strides } = padded.layout;
    const [down, across = 0] = this.geometry.padding;
    return view(padded, this.input, strides, Math.floor(down / 2) * strides[2] + Math.floor(across / 2));
  }

  private withPadded(input: Operand, use: (padded: Operand) => void): void {
    const images = view(input, this.input, this.asImages(input.layout.strides, 0));
    if (!this.isPadded) return use(images);
    withBuffer(input, this.paddedShape, (padded) => {
      kernels.fill(padded, 0);
      kernels.copy(this.interiorOf(padded), images);
      use(padded);
    });
  }

  private filtersOf(weight: Operand): Operand {
    const { groups } = this.geometry;
    return reshaped(weight, [groups, this.weight[0] / groups, this.depth]);
  }

  private get pieces(): Piece[] {
    const [batch, , height, width] = this.output;
    const windows = Math.max(FEWEST_WINDOWS, PIECE_ELEMENTS / (this.depth * this.geometry.groups + 1));
    // An even number of rows wastes no half of a tile.
    const rows = 2 * Math.ceil(height / 2 / Math.ceil((height * width) / windows));
    const images = Math.max(1, Math.floor(windows / (height * width)));
    const pieces: Piece[] = [];
    for (let image = 0; image < batch; image += images) {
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

  /** Those images and rows of `whole`, with all its channels and columns. */
  private pieceOf(whole: Operand, { image, images, row, rows }: Piece): Operand {
    const [, channels, , columns] = this.asImages(whole.layout.shape, 1);
    const strides = this.asImages(whole.layout.strides, 0);
    return view(whole, [images, channels, rows, columns], strides, image * strides[0] + row * strides[2]);
  }

  /** The view `[image, channel, kernel row, kernel column, output row, output column]` of a padded input. */
  private windowsOf(padded: Operand, { image, images, row, rows }: Piece): Operand {
    const [imageStep, channelStep, rowStep, columnStep] = padded.layout.strides;
    const [strideDown, strideAcross = 1] = this.geometry.stride;
    const [dilationDown, dilationAcross = 1] = this.geometry.dilation;
    return view(
      padded,
      [images, this.input[1], this.weight[2], this.weight[3], rows, this.output[3]],
      [
        imageStep,
        channelStep,
        rowStep * dilationDown,
        columnStep * dilationAcross,
        rowStep * strideDown,
        columnStep * strideAcross,
      ],
      image * imageStep + row * rowStep * strideDown,
    );
  }
}

/** Adds `parts` to `windows` one element of the kernel at a time, since those of different windows never meet. */
function addToWindows(windows: Operand, parts: Operand): void {
  const [, , height, width] = windows.layout.shape;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [target, term] = [windows, parts].map((whole) => {
        const { shape, strides } = whole.layout;
        return view(
          whole,
          shape.toSpliced(2, 2),
          strides.toSpliced(2, 2),
          row * strides[2] + column * strides[3],
        );
      });
      kernels.binary("add", target, target, term);
    }
  }
}
