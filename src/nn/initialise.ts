// PyTorch's default initial weights. The bounds are computed in its order, so that they round as its do.
import type { FloatDType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { checkShape, elementCount } from "../core/rules/sizes.js";
import { withTemporaries } from "../core/scope.js";
import { readFlag } from "../ops/arguments.js";
import { empty, full } from "../ops/create/create.js";
import { zero_ } from "../ops/elementwise/overwrite.js";
import { randn, uniform_ } from "../ops/random/random.js";
import { select } from "../ops/view/parts.js";
import { mark } from "./parameter.js";

export function uniformParameter(shape: Shape, bound: number, dtype: FloatDType): RawTensor {
  return mark(uniform_(empty(shape, { dtype }), -bound, bound), "parameter");
}

/** The weight of a linear or convolution layer (Kaiming uniform, with a slope of √5), and then its bias. */
export function weightAndBias(
  layer: string,
  sizes: Shape,
  dtype: FloatDType,
  wantsBias: unknown = true,
  outputs: number = sizes[0],
): [RawTensor, RawTensor | undefined] {
  const shape = checkShape(layer, sizes);
  const hasBias = readFlag(layer, "bias", wantsBias);
  const inputs = elementCount(shape.slice(1)) || Infinity;
  const gain = Math.sqrt(2 / (1 + Math.sqrt(5) ** 2));
  const weight = uniformParameter(shape, Math.sqrt(3) * (gain / Math.sqrt(inputs)), dtype);
  return [weight, hasBias ? uniformParameter([outputs], 1 / Math.sqrt(inputs), dtype) : undefined];
}

export function xavierParameter(rows: number, columns: number, dtype: FloatDType): RawTensor {
  return uniformParameter([rows, columns], Math.sqrt(3) * Math.sqrt(2 / (rows + columns || Infinity)), dtype);
}

export function constantParameter(shape: Shape, value: number, dtype: FloatDType): RawTensor {
  return mark(full(shape, value, { dtype }), "parameter");
}

/** The weight of an embedding, whose padding row is zeros. */
export function tableParameter(shape: Shape, paddingIdx: number | undefined, dtype: FloatDType): RawTensor {
  const table = randn(shape, { dtype });
  if (paddingIdx !== undefined) withTemporaries(() => void zero_(select(table, 0, paddingIdx)));
  return mark(table, "parameter");
}
