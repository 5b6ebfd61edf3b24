// Convolution as matrix products. Copied out, the windows of an image are a matrix with a column for each window,
// which the weight multiplies.
import { Layout } from "../../core/layout.js";
import { elementCount } from "../../core/rules/sizes.js";
import { kernels } from "../dispatch.js";
import type { ConvGeometry, Operand } from "../kernels.js";
import { permuted, reshaped, restrided, transposed, withBuffer, withContiguous } from "../operands.js";
import { forEachOffset, planLoops } from "../plan.js";
import { hasPadding, pieceOf, piecesOf, windowsOf, withPaddedZeros, withPadding } from "./patches.js";

/** A weight as `[groups, outputs of a group, elements of a window]`. */
export function filtersOf(weight: Operand, groups: number): Operand {
  const [outputs, ...window] = weight.layout.shape;
  return reshaped(weight, [groups, outputs / groups, elementCount(window)]);
}

export function convolution(
  out: Operand,
  input: Operand,
  weight: Operand,
  bias: Operand | undefined,
  geometry: ConvGeometry,
): void {
  const filters = filtersOf(weight, geometry.groups);
  const [groups, channels, depth] = filters.layout.shape;
  const perChannel = bias && reshaped(bias, [groups * channels, ...geometry.stride.map(() => 1)]);
  withPadding(input, geometry, (padded) => {
    for (const piece of piecesOf(out.layout.shape, weight.layout.shape, groups)) {
      const target = pieceOf(out, piece);
      const count = elementCount(target.layout.shape.slice(2));
      const multiplyInto = (product: Operand): void => {
        withContiguous(windowsOf(padded, piece, weight.layout.shape, out.layout.shape, geometry), (windows) =>
          kernels.matmul(
            reshaped(product, [piece.images, groups, channels, count]),
            filters,
            reshaped(windows, [piece.images, groups, depth, count]),
          ),
        );
        if (perChannel !== undefined) kernels.binary("add", target, product, perChannel);
        else if (product !== target) kernels.copy(target, product);
      };
      if (target.layout.isContiguous) multiplyInto(target);
      else withBuffer(target, target.layout.shape, multiplyInto);
    }
  });
}

/** Adds `parts` to `windows` one element of the kernel at a time, since those of different windows never meet. */
function addToWindows(windows: Operand, parts: Operand, rank: number): void {
  const operands = [windows, parts];
  const taps = operands.map(
    ({ layout }) => new Layout(layout.shape.slice(2, 2 + rank), layout.strides.slice(2, 2 + rank), 0),
  );
  forEachOffset(planLoops(taps[0].shape, taps.toReversed()), 0, (offsets) => {
    const [target, term] = operands.map((whole, index) => {
      const { shape, strides } = whole.layout;
      return restrided(whole, shape.toSpliced(2, rank), strides.toSpliced(2, rank), offsets[1 - index]);
    });
    kernels.binary("add", target, target, term);
  });
}

export function convolutionInputGradient(
  out: Operand,
  grad: Operand,
  weight: Operand,
  geometry: ConvGeometry,
): void {
  const filters = filtersOf(weight, geometry.groups);
  const [groups, channels, depth] = filters.layout.shape;
  const [imageStep, channelStep] = Layout.rowMajor(grad.layout.shape).strides;
  const addInto = (padded: Operand): void => {
    for (const piece of piecesOf(grad.layout.shape, weight.layout.shape, groups)) {
      const source = pieceOf(grad, piece);
      const count = elementCount(source.layout.shape.slice(2));
      const strides = [imageStep, channels * channelStep, channelStep, 1];
      const rows = restrided(source, [piece.images, groups, channels, count], strides);
      const windows = windowsOf(padded, piece, weight.layout.shape, grad.layout.shape, geometry);
      withBuffer(out, windows.layout.shape, (parts) => {
        kernels.matmul(reshaped(parts, [piece.images, groups, depth, count]), transposed(filters), rows);
        addToWindows(windows, parts, geometry.stride.length);
      });
    }
  };
  if (hasPadding(geometry)) {
    return withPaddedZeros(out, geometry, (padded, interior) => {
      addInto(padded);
      kernels.copy(out, interior);
    });
  }
  kernels.fill(out, 0);
  addInto(out);
}

/** With its first axis, the images, moved to `position`. */
function withImagesAt(operand: Operand, position: number): Operand {
  return permuted(operand, [...operand.layout.shape.keys()].slice(1).toSpliced(position, 0, 0));
}

export function convolutionWeightGradient(
  out: Operand,
  grad: Operand,
  input: Operand,
  geometry: ConvGeometry,
): void {
  const total = filtersOf(out, geometry.groups);
  const [groups, channels, depth] = total.layout.shape;
  kernels.fill(total, 0);
  withPadding(input, geometry, (padded) => {
    for (const piece of piecesOf(grad.layout.shape, out.layout.shape, groups)) {
      const count = piece.images * piece.rows * elementCount(grad.layout.shape.slice(3));
      const windows = windowsOf(padded, piece, out.layout.shape, grad.layout.shape, geometry);
      // With the images next to the positions, one product sums over both.
      withContiguous(withImagesAt(pieceOf(grad, piece), 1), (grads) =>
        withContiguous(withImagesAt(windows, 1 + geometry.stride.length), (columns) =>
          withBuffer(out, total.layout.shape, (term) => {
            const rows = transposed(reshaped(columns, [groups, depth, count]));
            kernels.matmul(term, reshaped(grads, [groups, channels, count]), rows);
            kernels.binary("add", total, total, term);
          }),
        ),
      );
    }
  });
}
