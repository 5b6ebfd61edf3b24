import type { AxisOr, CheckKeys, EveryAxis } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { Checked, Unchecked } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { InterleaveRule } from "../../../../types/rules/copy/interleave.js";
import type { DiagEmbedRule, DiagRule, Rot90Rule } from "../../../../types/rules/copy/matrices.js";
import type { TileRule } from "../../../../types/rules/copy/tile.js";
import type { CheckMatrices } from "../../../../types/rules/copy/triangle.js";
import type { SizeOption } from "../../../../types/rules/core/parameter.js";
import type { LooseSize, Several } from "../../../../types/rules/core/variadic.js";
import type { AxisOrUnknown, CheckWholeNumber, NeedAnAxis } from "../../../../types/rules/view/select.js";
import type { Shape } from "../../../../types/shape.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import type { OptionsAmong } from "../../reduce/api/signatures.js";
import { defineMethods } from "../../seam.js";
import { type InterleaveOptions, repeatInterleave } from "../interleave.js";
import { diag, diagEmbed, rot90 } from "../matrices.js";
import { tile } from "../repeat.js";

type Interleaved<Self, Repeats, Axis, Options = undefined> = InterleaveRule<
  SizesOf<Self>,
  Provably<Gated<Repeats, Self>, number> extends true ? BoxSize<Repeats, Self> : Operand<Repeats, Self>,
  Axis,
  BoxSize<SizeOption<Options, "outputSize", number, Self>, Self>
>;

/** The axis for checking an argument that comes before it. */
type SoundAxis<Self, Axis> =
  AxisOr<EveryAxis, Axis, Self> extends infer Given
    ? Given extends EveryAxis
      ? Given
      : AxisOrUnknown<SizesOf<Self>, Given>
    : never;

type Turned<Self, Turns = 1, Axes = [0, 1]> = Result<
  Rot90Rule<SizesOf<Self>, AxisOr<1, Turns, Self>, Axes>,
  DTypeOf<Self>
>;

type Embedded<Self, Offset = 0, Rows = -2, Columns = -1> = DiagEmbedRule<
  SizesOf<Self>,
  AxisOr<0, Offset, Self>,
  AxisOr<-2, Rows, Self>,
  AxisOr<-1, Columns, Self>
>;

export interface RearrangingMethods {
  /**
   * `repeat`, where axes that have no count are left as they are. Each size is multiplied by its count,
   * aligned from the right.
   *
   * @example
   * ```ts
   * tensor([1, 2]).tile([2]).toArray(); // [1, 2, 1, 2]
   * zeros([4, 3]).tile([2]); // Tensor<[4, 6], "float32">
   * ```
   */
  tile<Self extends TensorLike, const Counts extends Shape>(
    this: Self,
    counts: Checked<TileRule<SizesOf<Self>, Box<Counts, Self>>, Counts>,
  ): Result<TileRule<SizesOf<Self>, Box<Counts, Self>>, DTypeOf<Self>>;

  /** Does not compile: the counts go in one array, as in `tile([2, 3])`. */
  tile<Self, First extends number>(
    this: Self,
    first: LooseSize<"tile", First, Self>,
    ...rest: Several
  ): Unchecked;

  /**
   * A vector with each element repeated where it stands: so many times, or as often as its entry in a vector
   * of integers says.
   *
   * @example
   * ```ts
   * tensor([1, 2]).repeatInterleave(2).toArray(); // [1, 1, 2, 2]
   * tensor([1, 2]).repeatInterleave(tensor([3n, 1n])).toArray(); // [1, 1, 1, 2]
   * ```
   */
  repeatInterleave<Self extends TensorLike, Repeats extends TensorLike | number>(
    this: Self,
    repeats: Checked<Interleaved<Self, Repeats, EveryAxis>, Repeats>,
  ): Result<Interleaved<Self, Repeats, EveryAxis>, DTypeOf<Self>>;

  /**
   * Each slice along an axis repeated where it stands. A number multiplies that size, and a tensor makes it
   * unknown.
   *
   * @example
   * ```ts
   * zeros([2, 4, 8]).repeatInterleave(3, 1); // Tensor<[2, 12, 8], "float32">
   * ```
   */
  repeatInterleave<
    Self extends TensorLike,
    Repeats extends TensorLike | number,
    const First extends number | InterleaveOptions | undefined,
  >(
    this: Self,
    repeats: Checked<Interleaved<Self, Repeats, SoundAxis<Self, First>>, Repeats>,
    dimOrOptions: Checked<
      | Interleaved<Self, Repeats, AxisOr<EveryAxis, First, Self>, OptionsAmong<First, Self>>
      | CheckKeys<"repeatInterleave", First, InterleaveOptions, Self>,
      First
    >,
  ): Result<
    Interleaved<Self, Repeats, AxisOr<EveryAxis, First, Self>, OptionsAmong<First, Self>>,
    DTypeOf<Self>
  >;

  /**
   * Each slice along an axis repeated where it stands, with `outputSize` as the new size.
   *
   * @example
   * ```ts
   * zeros([2, 8]).repeatInterleave(tensor([3n, 1n]), 0, { outputSize: 4 }); // Tensor<[4, 8], "float32">
   * ```
   */
  repeatInterleave<
    Self extends TensorLike,
    Repeats extends TensorLike | number,
    Axis extends number | undefined,
    const Options extends InterleaveOptions | undefined,
  >(
    this: Self,
    repeats: Checked<Interleaved<Self, Repeats, SoundAxis<Self, Axis>>, Repeats>,
    dim: Checked<Interleaved<Self, 1, AxisOr<EveryAxis, Axis, Self>>, Axis>,
    options: Checked<
      | Interleaved<Self, Repeats, AxisOr<EveryAxis, Axis, Self>, Options>
      | CheckKeys<"repeatInterleave", Options, InterleaveOptions, Self>,
      Options
    >,
  ): Result<Interleaved<Self, Repeats, AxisOr<EveryAxis, Axis, Self>, Options>, DTypeOf<Self>>;

  /**
   * A copy with the first two axes given a quarter turn, anticlockwise as a matrix is printed. Their sizes
   * swap.
   *
   * @example
   * ```ts
   * tensor([[1, 2], [3, 4]]).rot90().toArray(); // [[2, 4], [1, 3]]
   * ```
   */
  rot90<Self extends TensorLike>(this: Checked<CheckMatrices<"rot90", SizesOf<Self>>, Self>): Turned<Self>;

  /**
   * A copy turned `k` times, or back if `k` is negative. The sizes swap if `k` is odd.
   *
   * @example
   * ```ts
   * zeros([2, 3]).rot90(2); // Tensor<[2, 3], "float32">
   * ```
   */
  rot90<Self extends TensorLike, Turns extends number | undefined>(
    this: Checked<CheckMatrices<"rot90", SizesOf<Self>>, Self>,
    k: Checked<CheckWholeNumber<"rot90", "k", AxisOr<1, Turns, Self>>, Turns>,
  ): Turned<Self, Turns>;

  /**
   * A copy turned `k` times in the plane of two axes, from the first toward the second.
   *
   * @example
   * ```ts
   * zeros([3, 480, 640]).rot90(1, [1, 2]); // Tensor<[3, 640, 480], "float32">
   * ```
   */
  rot90<Self extends TensorLike, Turns extends number | undefined, const Axes extends Shape>(
    this: Checked<CheckMatrices<"rot90", SizesOf<Self>>, Self>,
    k: Checked<CheckWholeNumber<"rot90", "k", AxisOr<1, Turns, Self>>, Turns>,
    dims: Checked<Rot90Rule<SizesOf<Self>, 0, Box<Axes, Self>>, Axes>,
  ): Turned<Self, Turns, Box<Axes, Self>>;

  /**
   * From a vector, the square matrix that has it on the diagonal. From a matrix, a copy of its diagonal.
   *
   * @example
   * ```ts
   * tensor([1, 2]).diag().toArray(); // [[1, 0], [0, 2]]
   * tensor([[1, 2], [3, 4]]).diag().toArray(); // [1, 4]
   * ```
   */
  diag<Self extends TensorLike>(
    this: Checked<DiagRule<SizesOf<Self>, 0>, Self>,
  ): Result<DiagRule<SizesOf<Self>, 0>, DTypeOf<Self>>;

  /**
   * The same for the diagonal that lies `offset` places above the main one, or below it if that is negative.
   *
   * @example
   * ```ts
   * zeros([2]).diag(1); // Tensor<[3, 3], "float32">
   * ```
   */
  diag<Self extends TensorLike, Offset extends number | undefined>(
    this: Checked<DiagRule<SizesOf<Self>, 0>, Self>,
    offset: Checked<CheckWholeNumber<"diag", "the offset", AxisOr<0, Offset, Self>>, Offset>,
  ): Result<DiagRule<SizesOf<Self>, AxisOr<0, Offset, Self>>, DTypeOf<Self>>;

  /**
   * Square matrices with the last axis on their diagonals: `[...batch, n]` gives `[...batch, n, n]`.
   * `diagonal` undoes it.
   *
   * @example
   * ```ts
   * zeros([4, 3]).diagEmbed(); // Tensor<[4, 3, 3], "float32">
   * ```
   */
  diagEmbed<Self extends TensorLike>(
    this: Checked<NeedAnAxis<"diagEmbed", SizesOf<Self>>, Self>,
  ): Result<Embedded<Self>, DTypeOf<Self>>;

  /**
   * The same on the diagonal `offset` places above the main one, which makes each side that much longer.
   *
   * @example
   * ```ts
   * tensor([1, 2]).diagEmbed(1).toArray(); // [[0, 1, 0], [0, 0, 2], [0, 0, 0]]
   * ```
   */
  diagEmbed<Self extends TensorLike, Offset extends number | undefined>(
    this: Checked<NeedAnAxis<"diagEmbed", SizesOf<Self>>, Self>,
    offset: Checked<CheckWholeNumber<"diagEmbed", "the offset", AxisOr<0, Offset, Self>>, Offset>,
  ): Result<Embedded<Self, Offset>, DTypeOf<Self>>;

  /**
   * The same with the rows along `dim1` of the result.
   *
   * @example
   * ```ts
   * zeros([4, 3]).diagEmbed(0, 0); // Tensor<[3, 4, 3], "float32">
   * ```
   */
  diagEmbed<Self extends TensorLike, Offset extends number | undefined, Rows extends number | undefined>(
    this: Checked<NeedAnAxis<"diagEmbed", SizesOf<Self>>, Self>,
    offset: Checked<CheckWholeNumber<"diagEmbed", "the offset", AxisOr<0, Offset, Self>>, Offset>,
    dim1: Checked<Embedded<Self, Offset, Rows>, Rows>,
  ): Result<Embedded<Self, Offset, Rows>, DTypeOf<Self>>;

  /**
   * The same with the rows along `dim1` of the result, and the columns along `dim2`.
   *
   * @example
   * ```ts
   * zeros([4, 3]).diagEmbed(0, 0, 1); // Tensor<[3, 3, 4], "float32">
   * ```
   */
  diagEmbed<
    Self extends TensorLike,
    Offset extends number | undefined,
    Rows extends number | undefined,
    Columns extends number | undefined,
  >(
    this: Checked<NeedAnAxis<"diagEmbed", SizesOf<Self>>, Self>,
    offset: Checked<CheckWholeNumber<"diagEmbed", "the offset", AxisOr<0, Offset, Self>>, Offset>,
    dim1: Checked<Embedded<Self, Offset, Rows, number>, Rows>,
    dim2: Checked<Embedded<Self, Offset, Rows, Columns>, Columns>,
  ): Result<Embedded<Self, Offset, Rows, Columns>, DTypeOf<Self>>;
}

defineMethods<RearrangingMethods>({
  tile: [tile, "list"],
  repeatInterleave,
  rot90: [rot90, 2],
  diag: [diag, 1],
  diagEmbed: [diagEmbed, 3],
});
