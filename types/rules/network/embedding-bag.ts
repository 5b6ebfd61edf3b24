import type { Fail, Then } from "../../core/fail.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { SubtractSizes } from "../../size/arithmetic.js";
import type { CheckParameter, OptionOf, TensorOption, WrongAxes } from "../core/parameter.js";
import type { CheckIndexDType } from "../index/indexing.js";
import type { WithRank } from "../products/matmul.js";
import type { EmbeddingRule } from "./linear.js";

type WrongIndices<Operation extends string, Indices> = WrongAxes<
  Operation,
  "indices",
  "[bags, length], or [length] with offsets",
  Indices
>;

type CountStarts<Operation extends string, Offsets, HasEnd> = HasEnd extends true
  ? WithRank<Offsets, 1> extends [infer Count]
    ? Count extends 0
      ? WrongAxes<Operation, "offsets", "[bags + 1]", Offsets>
      : SubtractSizes<Count, 1>
    : WrongAxes<Operation, "offsets", "[bags + 1]", Offsets>
  : WithRank<Offsets, 1> extends [infer Count]
    ? Count
    : WrongAxes<Operation, "offsets", "[bags]", Offsets>;

/** `Offsets` is a tensor, `undefined`, or `"unknown"` where a type parameter hides it. */
type CountBags<Operation extends string, Indices, Offsets, HasEnd> = Offsets extends undefined
  ? WithRank<Indices, 2> extends [infer Bags, unknown]
    ? Bags
    : WrongIndices<Operation, Indices>
  : Offsets extends "unknown"
    ? number
    : WithRank<Indices, 1> extends false
      ? WrongIndices<Operation, Indices>
      : Then<CheckIndexDType<Operation, DTypeOf<Offsets>>, CountStarts<Operation, SizesOf<Offsets>, HasEnd>>;

/**
 * A bag for each row of the indices, or for each offset into a vector of them, gives `[bags, width]`. `Options` is as
 * the caller wrote it.
 */
export type EmbeddingBagRule<Operation extends string, Indices, Weight, Options> = Indices extends unknown
  ? CountBags<
      Operation,
      Indices,
      OptionOf<Options, "offsets", undefined, "unknown", Indices>,
      OptionOf<Options, "includeLastOffset", false, boolean, Indices>
    > extends infer Bags
    ? Bags extends Fail
      ? Bags
      : EmbeddingRule<Operation, [Bags], Weight>
    : never
  : never;

/** Checks the factors in a caller's options, if there are any, against the tensors `Indices` and `Weight`. */
export type CheckSampleWeights<Operation extends string, Options, Indices, Weight> = CheckParameter<
  Operation,
  "perSampleWeights",
  TensorOption<Options, "perSampleWeights", Indices>,
  SizesOf<Indices>,
  Weight
>;
