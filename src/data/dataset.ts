import type { Checked } from "../../types/core/fail.js";
import type { SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { ReferenceShape, RowsOf, SameRowsRule } from "../../types/rules/data/dataset.js";
import type { UnboxSize } from "../../types/size/size.js";
import { expectTensor } from "../ops/arguments.js";
import { sharedRows } from "./rules/dataset.js";
import { typed } from "../ops/seam.js";

/**
 * Tensors whose first axes run over the same examples, for a `DataLoader` to batch. They are held, not copied.
 * Different row counts are a compile error where the types tell, and a `ShapeError` otherwise.
 *
 * @example
 * ```ts
 * const dataset = new TensorDataset(zeros([100, 3]), zeros([100]));
 * //@ts-expect-error row counts differ (100 and 99)
 * const mismatched = () => new TensorDataset(zeros([100, 3]), zeros([99]));
 * ```
 */
export class TensorDataset<Tensors extends readonly TensorLike[]> {
  /** The tensors, in the order given. */
  readonly tensors: Readonly<Tensors>;
  /** The number of examples. */
  readonly length: UnboxSize<RowsOf<ReferenceShape<Tensors>>>;

  constructor(
    ...tensors: {
      [Index in keyof Tensors]: Checked<
        SameRowsRule<ReferenceShape<Tensors>, SizesOf<Tensors[Index]>>,
        Tensors[Index]
      >;
    }
  ) {
    if (tensors.length === 0) throw new TypeError("TensorDataset: needs at least one tensor");
    const given = Array.from(tensors, (tensor) => expectTensor("TensorDataset", tensor));
    this.length = typed(sharedRows(given.map((tensor) => tensor.layout.shape)));
    this.tensors = typed(Object.freeze(given));
  }
}
