import type { DType } from "../../../../types/dtype.js";
import type { Shape } from "../../../../types/shape.js";
import { DTypeError, ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

export function checkIndexDType(operation: string, dtype: DType): void {
  if (dtype === "bool" || dtype === "float32" || dtype === "float64") {
    throw new DTypeError(
      `${operation}: the index must have an integer dtype; got ${dtype}. Convert it with to('int64')`,
    );
  }
}

export function checkMaskDType(operation: string, dtype: DType): void {
  if (dtype !== "bool") {
    throw new DTypeError(
      `${operation}: the mask must be bool; got ${dtype}. Make one with a comparison, such as ne(0)`,
    );
  }
}

export function checkSourceDType(operation: string, source: DType, target: DType): void {
  if (source !== target) {
    throw new DTypeError(`${operation}: the source must have the tensor's dtype, ${target}; got ${source}`);
  }
}

/** The shape with the index's length along `axis`. */
export function indexSelectShape(operation: string, shape: Shape, axis: number, index: Shape): Shape {
  if (index.length > 1) {
    const hint = operation === "indexSelect" ? "Use gather, or flatten it" : "Use indexPut, or flatten it";
    throw new ShapeError(`${operation}: the index must have 1 axis; got ${showShape(index)}. ${hint}`);
  }
  return checkLimits(operation, shape.with(axis, index[0] ?? 1));
}

/** Refuses an index that does not fit inside `shape`, which belongs to `owner`, on any axis but `freeAxis`. */
export function checkIndexFits(
  operation: string,
  index: Shape,
  owner: "tensor" | "source",
  shape: Shape,
  freeAxis?: number,
): void {
  const refuse = (problem: string): ShapeError =>
    new ShapeError(`${operation}: ${problem}: ${showShape(index)} into ${showShape(shape)}`);
  if (index.length !== shape.length) throw refuse(`the index must have as many axes as the ${owner}`);
  const axis = index.findIndex((size, other) => other !== freeAxis && size > shape[other]);
  if (axis >= 0) throw refuse(`the index is larger than the ${owner} (${index[axis]} and ${shape[axis]})`);
}
