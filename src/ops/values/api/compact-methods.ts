import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CompactRule } from "../../../../types/rules/values/compact.js";
import type { Encoding } from "../../../core/encodings.js";
import { defineGetters, defineMethods } from "../../seam.js";
import { compact } from "../compact.js";

export interface CompactMethods {
  /**
   * The same values, rounded, in a read-only `float32` tensor that takes 2 bytes for each, or 1⅛ as `int8`.
   * Matrix products and embeddings read it as it is. Any other operation widens what it reads, and gives an
   * ordinary tensor. The result is outside the gradient graph.
   *
   * @throws `RangeError` if `int8` is asked to hold NaN or an infinity.
   * @example
   * ```ts
   * const weight = randn([64, 32]).compact("int8"); // Tensor<[64, 32], "float32">
   * randn([2, 64]).matmul(weight); // Tensor<[2, 32], "float32">
   * ```
   */
  compact<Self extends TensorLike>(this: Self, encoding: Checked<CompactRule<DTypeOf<Self>>, Encoding>): Self;

  /**
   * How a compact tensor, or a view of one, holds its values. It is `undefined` for any other.
   *
   * @example
   * ```ts
   * ones([2, 3]).compact("bfloat16").T.encoding; // "bfloat16"
   * ```
   */
  readonly encoding: Encoding | undefined;
}

defineMethods<Pick<CompactMethods, "compact">>({ compact });

defineGetters<Pick<CompactMethods, "encoding">>({
  encoding: (x) => (x.isDisposed ? undefined : x.storage.compact?.encoding),
});
