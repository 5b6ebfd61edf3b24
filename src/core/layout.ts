import type { Shape } from "../../types/shape.js";

/**
 * Where a tensor's elements lie in its storage. Strides count elements, and may be zero (broadcast) or
 * negative (reversed). A layout never changes, so tensors share them; it owns the arrays that it is given.
 */
export class Layout {
  declare readonly shape: Shape;
  declare readonly strides: readonly number[];
  declare readonly offset: number;
  declare readonly numel: number;
  /** Row-major with no gaps, at any offset. */
  declare readonly isContiguous: boolean;
  declare private frozen: Shape | undefined;

  constructor(shape: Shape, strides: readonly number[], offset: number) {
    let numel = 1;
    let isContiguous = true;
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      if (shape[axis] !== 1 && strides[axis] !== numel) isContiguous = false;
      numel *= shape[axis];
    }
    this.shape = shape;
    this.strides = strides;
    this.offset = offset;
    this.numel = numel;
    this.isContiguous = isContiguous || numel === 0;
    this.frozen = undefined;
  }

  static rowMajor(shape: Shape, offset = 0): Layout {
    const strides = shape.slice();
    for (let axis = shape.length - 1, step = 1; axis >= 0; axis--) {
      strides[axis] = step;
      step *= shape[axis] || 1;
    }
    return new Layout(shape, strides, offset);
  }

  /** The shape as callers get it. Frozen arrays are slow to make and to read, so kernels use `shape`. */
  get frozenShape(): Shape {
    return (this.frozen ??= Object.freeze(this.shape.slice()));
  }

  /** This layout stretched to `shape`, which the caller has checked that it broadcasts to. */
  broadcastTo(shape: Shape): Layout {
    const lead = shape.length - this.shape.length;
    const strides = shape.map((size, axis) =>
      axis >= lead && this.shape[axis - lead] === size ? this.strides[axis - lead] : 0,
    );
    return new Layout(shape, strides, this.offset);
  }

  /** The listed axes in the order given. An axis that is left out stays at index 0. */
  pickAxes(axes: readonly number[]): Layout {
    return new Layout(
      axes.map((axis) => this.shape[axis]),
      axes.map((axis) => this.strides[axis]),
      this.offset,
    );
  }
}

export const SCALAR_LAYOUT: Layout = Layout.rowMajor([]);
