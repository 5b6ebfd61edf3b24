import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckParameterDType, OptionOf, TensorOption } from "../../../../types/rules/core/parameter.js";
import type { AttentionRule, CheckAttentionMask } from "../../../../types/rules/network/attention.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { FloatInput } from "./floats.js";
import * as ops from "../attention.js";

/** The options of `scaledDotProductAttention`. */
export interface AttentionOptions {
  /**
   * Broadcasts to `[...batch, queries, keys]`. A `bool` mask is `true` where a query may see a key, and a float
   * one is added to the scores. A query that sees no key gives zeros.
   */
  readonly mask?: TensorLike | undefined;
  /** Lets query `i` see only keys 0 to `i`. It can be combined with a mask. */
  readonly isCausal?: boolean | undefined;
  /** Multiplies the scores. The default is one over the square root of the width. */
  readonly scale?: number | undefined;
  /** The probability of dropping each attention weight. The default is 0. */
  readonly dropoutP?: number | undefined;
  /** Grouped-query attention: keys and values may have fewer heads (on axis -3), each shared by consecutive queries. */
  readonly enableGqa?: boolean | undefined;
}

type Name = "scaledDotProductAttention";

type Outcome<Query, Key, Value, Options, Wanted extends "result" | "scores" = "result"> = AttentionRule<
  Name,
  SizesOf<Query>,
  SizesOf<Key>,
  SizesOf<Value>,
  Wanted,
  OptionOf<Options, "enableGqa", false, boolean, Query>
>;

/**
 * `softmax(query @ key.mT × scale + mask) @ value`. Queries `[...batch, queries, width]`, keys `[...batch, keys,
 * width]` and values `[...batch, keys, out]` give `[...batch, queries, out]`, and the batches broadcast.
 *
 * @example
 * ```ts
 * const [query, key, value] = [randn([2, 12, 5, 64]), randn([2, 12, 5, 64]), randn([2, 12, 5, 32])];
 * scaledDotProductAttention(query, key, value, { isCausal: true }); // Tensor<[2, 12, 5, 32], "float32">
 *
 * const shared = randn([2, 4, 5, 64]);
 * scaledDotProductAttention(query, shared, shared, { enableGqa: true }); // Tensor<[2, 12, 5, 64], "float32">
 * ```
 */
export function scaledDotProductAttention<
  Query extends TensorLike,
  Key extends TensorLike,
  Value extends TensorLike,
  Options extends AttentionOptions | undefined = undefined,
>(
  query: FloatInput<Name, Query>,
  key: Checked<CheckParameterDType<Name, "key", DTypeOf<Key>, DTypeOf<Query>>, Key>,
  value: Checked<
    Outcome<Query, Key, Value, Options> | CheckParameterDType<Name, "value", DTypeOf<Value>, DTypeOf<Query>>,
    Value
  >,
  options?: Checked<
    | CheckKeys<Name, Options, AttentionOptions, Query>
    | CheckAttentionMask<
        Name,
        TensorOption<Options, "mask", Query>,
        Outcome<Query, Key, Value, Options, "scores">,
        DTypeOf<Query>
      >,
    Options
  >,
): Result<Outcome<Query, Key, Value, Options>, DTypeOf<Query>>;
export function scaledDotProductAttention(...values: unknown[]): unknown {
  return call<typeof scaledDotProductAttention>(
    "scaledDotProductAttention",
    ops.scaledDotProductAttention,
    values,
    4,
  );
}
