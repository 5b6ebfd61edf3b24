// Every check comes before the first draw, so a refused call leaves the stream where it was.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { NORMAL_BLOCK } from "../../backends/js/random/continuous.js";
import type { Distribution } from "../../backends/kernels.js";
import { toElement } from "../../core/dtype.js";
import { DTypeError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { checkShape } from "../../core/rules/sizes.js";
import { showValue } from "../../core/show.js";
import { packedLike } from "../../core/view-layouts.js";
import { checkOptions, expectTensor } from "../arguments.js";
import { created, creationDType, type CreationOptions } from "../create/creation-options.js";
import { type GeneratorOption, streamOf } from "./generator.js";
import { sample, sampleInto } from "./sample.js";

export { bernoulli, bernoulli_, multinomial } from "./categorical.js";

type RandomOptions = CreationOptions & GeneratorOption;

/** How to fill a tensor of some layout. The two parameters default to 0 and 1. */
type Family = (layout: Layout, first?: number, second?: number) => Distribution;

const uniform: Family = (_layout, low = 0, high = 1) => ({ kind: "uniform", low, high });

const normal: Family = ({ isContiguous, numel }, mean = 0, std = 1) => ({
  kind: "normal",
  mean,
  std,
  inBlocks: isContiguous && numel >= NORMAL_BLOCK,
});

function drawFloats(
  operation: string,
  family: Family,
  layout: Layout,
  defaultDType: DType,
  options: RandomOptions | undefined,
): RawTensor {
  const dtype = creationDType(operation, options, defaultDType, "generator");
  needFloat(operation, dtype);
  return created(sample(layout, dtype, streamOf(operation, options), family(layout)), options);
}

export function rand(shape: Shape, options?: RandomOptions): RawTensor {
  return drawFloats("rand", uniform, Layout.rowMajor(checkShape("rand", shape)), "float32", options);
}

export function randn(shape: Shape, options?: RandomOptions): RawTensor {
  return drawFloats("randn", normal, Layout.rowMajor(checkShape("randn", shape)), "float32", options);
}

export function randLike(model: RawTensor, options?: RandomOptions): RawTensor {
  const { layout, dtype } = expectTensor("randLike", model);
  return drawFloats("randLike", uniform, packedLike(layout), dtype, options);
}

export function randnLike(model: RawTensor, options?: RandomOptions): RawTensor {
  const { layout, dtype } = expectTensor("randnLike", model);
  return drawFloats("randnLike", normal, packedLike(layout), dtype, options);
}

/** Refuses a target that is not a float, and a parameter that is not finite in the target's dtype. */
function checkParameters(operation: string, dtype: DType, parameters: Record<string, unknown>): void {
  needFloat(operation, dtype);
  for (const [name, value] of Object.entries(parameters)) {
    if (typeof value !== "number" || !Number.isFinite(dtype === "float32" ? Math.fround(value) : value)) {
      throw new RangeError(`${operation}: ${name} must be a finite ${dtype} number; got ${showValue(value)}`);
    }
  }
}

export function uniform_(target: RawTensor, low = 0, high = 1, options?: GeneratorOption): RawTensor {
  checkOptions("uniform_", options, ["generator"]);
  checkParameters("uniform_", target.dtype, { low, high });
  checkParameters("uniform_", target.dtype, { "high - low": high - low });
  if (low > high) throw new RangeError(`uniform_: low is above high (${low} and ${high})`);
  return sampleInto("uniform_", target, streamOf("uniform_", options), uniform(target.layout, low, high));
}

export function normal_(target: RawTensor, mean = 0, std = 1, options?: GeneratorOption): RawTensor {
  checkOptions("normal_", options, ["generator"]);
  checkParameters("normal_", target.dtype, { mean, std });
  if (std < 0) throw new RangeError(`normal_: std cannot be negative; got ${std}`);
  return sampleInto("normal_", target, streamOf("normal_", options), normal(target.layout, mean, std));
}

/** The whole numbers that each dtype holds without a gap, where `toElement` would round instead of refusing. */
const EXACT_RANGES: Partial<Record<DType, readonly [bigint, bigint]>> = {
  bool: [0n, 1n],
  float32: [-(2n ** 24n), 2n ** 24n],
  float64: [-(2n ** 53n), 2n ** 53n],
};

function checkHolds(operation: string, dtype: DType, value: bigint): void {
  toElement(operation, value, dtype);
  const [lowest, highest] = EXACT_RANGES[dtype] ?? [value, value];
  if (value < lowest || value > highest) {
    throw new DTypeError(
      `${operation}: ${dtype} cannot hold every whole number up to ${value} (${lowest} to ${highest})`,
    );
  }
}

function checkWhole(bound: unknown): bigint {
  if (typeof bound === "bigint" || (typeof bound === "number" && Number.isInteger(bound)))
    return BigInt(bound);
  throw new RangeError(`randint: a bound must be a whole number; got ${showValue(bound)}`);
}

/** Takes `low, high, shape` or `high, shape`, and then the options. */
export function randint(low: unknown, high: unknown, shape?: unknown, options?: RandomOptions): RawTensor {
  if (Array.isArray(high) && options === undefined) {
    checkOptions("randint", shape, ["generator", "dtype", "requiresGrad"]);
    return randint(0, low, high, shape ?? undefined);
  }
  const dtype = creationDType("randint", options, "int64", "generator");
  const layout = Layout.rowMajor(checkShape("randint", shape));
  const [first, end] = [checkWhole(low), checkWhole(high)];
  if (first >= end) throw new RangeError(`randint: low must be below high (${first} and ${end})`);
  checkHolds("randint", dtype, first);
  checkHolds("randint", dtype, end - 1n);
  const stream = streamOf("randint", options);
  return created(sample(layout, dtype, stream, { kind: "integers", low: first, high: end }), options);
}

export function randperm(length: number, options?: RandomOptions): RawTensor {
  const dtype = creationDType("randperm", options, "int64", "generator");
  const shape = checkShape("randperm", [length]);
  if (length > 0) checkHolds("randperm", dtype, BigInt(length - 1));
  const order = sample(Layout.rowMajor(shape), "int32", streamOf("randperm", options), {
    kind: "permutation",
  });
  if (dtype === "int32") return order;
  const result = copyAs(order, dtype);
  order.dispose();
  return created(result, options);
}
