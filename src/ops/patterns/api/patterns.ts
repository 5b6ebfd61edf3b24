import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { NamesOf, ParsePattern } from "../../../../types/parse/axis-pattern.js";
import type { GivenSizes, RearrangeRule } from "../../../../types/rules/patterns/rearrange.js";
import type { ReductionDType } from "../../../../types/rules/reduce/reduce.js";
import type { Settled } from "../../../../types/size/probe.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import * as ops from "../rearrange.js";

export type { SliceIndex } from "../../../../types/parse/slice.js";

/**
 * How `reduce` combines the entries of the axes that it drops.
 *
 * @example
 * ```ts
 * const pooling: PatternReduction = "max";
 * reduce(zeros([3, 8]), "c w -> c", pooling); // Tensor<[3], "float32">
 * ```
 */
export type PatternReduction = "sum" | "mean" | "prod" | "max" | "min" | "any" | "all";

type Bound<Operation extends string, Input, Text, Given> = GivenSizes<
  Operation,
  ParsePattern<Operation, Text, Input>,
  Settled<Given, Record<string, number>, Input>,
  Input
>;

/** Mistakes about the shape are reported on the pattern, since the sizes may be left out. */
type Outcome<Operation extends string, Input, Text, Given> = RearrangeRule<
  Operation,
  SizesOf<Input>,
  ParsePattern<Operation, Text, Input>,
  Bound<Operation, Input, Text, Given>
>;

/** The optional properties are what an editor offers as completions. */
type SizesParameter<Operation extends string, Input, Text, Given> = Checked<
  Bound<Operation, Input, Text, Given>,
  Given & { readonly [Name in NamesOf<ParsePattern<Operation, Text, Input>>]?: number | undefined }
>;

type ReducedDType<Input, How> = ReductionDType<
  Settled<How, PatternReduction, Input> & string,
  DTypeOf<Input>
>;

/**
 * Splits, reorders and merges axes by an einops pattern. Each side of `->` labels the axes: brackets group
 * labels whose sizes multiply, `1` or `()` is an axis of size 1, and `...` is any number of axes.
 * Both sides must have the same labels. A group on the left needs `sizes` for all its labels but one.
 *
 * The result is a view if the strides allow it. A pattern that is not a literal gives an unknown rank.
 *
 * @example
 * ```ts
 * const heads = rearrange(zeros([2, 5, 768]), "b t (h d) -> b h t d", { h: 12 });
 * heads; // Tensor<[2, 12, 5, 64], "float32">
 * rearrange(heads, "... d -> (...) d"); // Tensor<[120, 64], "float32">
 * ```
 */
export function rearrange<Input extends TensorLike, Text extends string>(
  input: Input,
  pattern: Checked<Outcome<"rearrange", Input, Text, {}>, Text>,
): Result<Outcome<"rearrange", Input, Text, {}>, DTypeOf<Input>>;
export function rearrange<Input extends TensorLike, Text extends string, const Given extends object>(
  input: Input,
  pattern: Checked<Outcome<"rearrange", Input, Text, Given>, Text>,
  sizes: SizesParameter<"rearrange", Input, Text, Given>,
): Result<Outcome<"rearrange", Input, Text, Given>, DTypeOf<Input>>;
export function rearrange(...values: unknown[]): unknown {
  return call<typeof rearrange>("rearrange", ops.rearrange, values);
}

/**
 * `rearrange` in which labels that are only on the left are reduced away. A number there stands for an axis
 * of that size. The dtype is that of the method of the same name, even if no axis is dropped.
 *
 * @example
 * ```ts
 * const images = zeros([8, 3, 32, 32]);
 * reduce(images, "b c h w -> b c", "mean"); // Tensor<[8, 3], "float32">
 * reduce(images, "b c (h 2) (w 2) -> b c h w", "max"); // Tensor<[8, 3, 16, 16], "float32">
 * ```
 */
export function reduce<Input extends TensorLike, Text extends string, How extends PatternReduction>(
  input: Input,
  pattern: Checked<Outcome<"reduce", Input, Text, {}>, Text>,
  reduction: Checked<ReducedDType<Input, How>, How>,
): Result<Outcome<"reduce", Input, Text, {}>, ReducedDType<Input, How>>;
export function reduce<
  Input extends TensorLike,
  Text extends string,
  How extends PatternReduction,
  const Given extends object,
>(
  input: Input,
  pattern: Checked<Outcome<"reduce", Input, Text, Given>, Text>,
  reduction: Checked<ReducedDType<Input, How>, How>,
  sizes: SizesParameter<"reduce", Input, Text, Given>,
): Result<Outcome<"reduce", Input, Text, Given>, ReducedDType<Input, How>>;
export function reduce(...values: unknown[]): unknown {
  return call<typeof reduce>("reduce", ops.reduceByPattern, values);
}

/**
 * `rearrange` in which labels that are only on the right are new axes, along which the entries repeat.
 * Each needs an entry in `sizes`, unless it is a number. Where no copy is needed the result is an expanded
 * view, as in einops: `clone()` it before writing to it.
 *
 * @example
 * ```ts
 * repeat(zeros([28, 28]), "h w -> c h w", { c: 3 }); // Tensor<[3, 28, 28], "float32">
 * repeat(zeros([28, 28]), "h w -> (h 2) (w 2)"); // Tensor<[56, 56], "float32">
 * ```
 */
export function repeat<Input extends TensorLike, Text extends string>(
  input: Input,
  pattern: Checked<Outcome<"repeat", Input, Text, {}>, Text>,
): Result<Outcome<"repeat", Input, Text, {}>, DTypeOf<Input>>;
export function repeat<Input extends TensorLike, Text extends string, const Given extends object>(
  input: Input,
  pattern: Checked<Outcome<"repeat", Input, Text, Given>, Text>,
  sizes: SizesParameter<"repeat", Input, Text, Given>,
): Result<Outcome<"repeat", Input, Text, Given>, DTypeOf<Input>>;
export function repeat(...values: unknown[]): unknown {
  return call<typeof repeat>("repeat", ops.repeatByPattern, values);
}
