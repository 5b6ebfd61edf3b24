import type { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { needNumeric } from "../../core/rules/dtype-needs.js";
import { toFloat } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import { checkOptions, optionalVector, readNumber } from "../arguments.js";
import { to } from "../copy/copy.js";
import { div, mul, sub } from "../elementwise/arithmetic.js";
import { clamp } from "../elementwise/clamp.js";
import { relu, sqrt } from "../elementwise/unary.js";
import { dot, matmul } from "../products/matmul.js";
import { diagonal, reverseAxes } from "../view/axes.js";
import { unsqueeze } from "../view/reshape.js";
import { sum } from "./totals.js";

/** The options of `cov`. */
export interface CovOptions<Weights = unknown> {
  /** What to take from the count before dividing by it: 1 (the default) for a sample, 0 for a population. */
  readonly correction?: number | undefined;
  /** How many times each observation was made. */
  readonly fweights?: Weights | undefined;
  /** How much each observation matters. */
  readonly aweights?: Weights | undefined;
}

/** In float64, where data far from 0 keeps its digits and a product of variances does not overflow. */
function covariances(operation: string, input: RawTensor, options?: CovOptions): RawTensor {
  const { shape } = input.layout;
  needNumeric(operation, input.dtype);
  if (shape.length > 2) throw new ShapeError(`${operation}: needs at most 2 axes; got ${showShape(shape)}`);
  checkOptions(operation, options, ["correction", "fweights", "aweights"]);
  const count = shape.at(-1) ?? 1;
  const [frequencies, importance] = (["fweights", "aweights"] as const).map((name) => {
    const given =
      optionalVector(operation, name, options?.[name], count) ?? filledWith([count], "float64", 1);
    kernels.checkRange(
      given,
      0,
      Infinity,
      (value) => new RangeError(`${operation}: ${name} must be 0 or more; got ${value}`),
    );
    return to(given, "float64");
  });
  const weights = mul(frequencies, importance);
  const total = sum(weights);
  const correction = readNumber(operation, "correction", options?.correction, 1);
  const freedom = relu(sub(total, mul(div(dot(weights, importance), total), correction)));
  const centred = sub(input, div(sum(mul(input, weights), -1, { keepdim: true }), total));
  return div(matmul(mul(centred, weights), reverseAxes(centred)), freedom);
}

export function cov(input: RawTensor, options?: CovOptions): RawTensor {
  return withTemporaries(() => to(covariances("cov", input, options), toFloat(input.dtype)));
}

export function corrcoef(input: RawTensor): RawTensor {
  return withTemporaries(() => {
    const products = covariances("corrcoef", input);
    const isMatrix = products.ndim > 0;
    const deviations = sqrt(isMatrix ? diagonal(products) : products);
    const ratios = div(div(products, deviations), isMatrix ? unsqueeze(deviations, 1) : deviations);
    return to(clamp(ratios, -1, 1), toFloat(input.dtype));
  });
}
