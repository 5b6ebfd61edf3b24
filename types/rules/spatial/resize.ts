// Operations that give spatial axes new sizes with no sliding window.
import type { Open, TrailingOf, UnknownRank } from "../../core/box.js";
import type { Fail, Passes, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DivideSizes, MultiplySizes } from "../../size/arithmetic.js";
import type { IsWhole, Unify } from "../../size/compare.js";
import type { Add } from "../../size/integer.js";
import type { Triple } from "../../size/probe.js";
import type { HasUnchecked } from "../core/align.js";
import type { WithLastAxes, WrongAxes } from "../core/parameter.js";
import type { WithRank } from "../products/matmul.js";
import type {
  CheckHasPixels,
  CheckSetting,
  CheckSettings,
  JoinSpatial,
  PerAxis,
  SpatialAxes,
  SpatialRank,
  SplitSpatial,
} from "./window.js";

type PoolTo<Operation extends string, Rank extends SpatialRank, Input, Sizes> =
  SplitSpatial<Operation, Input, Rank> extends [infer Batch extends unknown[], infer Channels, infer Lengths]
    ? Then<CheckHasPixels<Operation, Input, Lengths>, JoinSpatial<Input, Rank, [...Batch, Channels], Sizes>>
    : SplitSpatial<Operation, Input, Rank>;

/** `[batch?, channels, …sizes]` gives the same with `Sizes`, which is as the caller wrote it. */
export type AdaptivePoolRule<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Sizes,
> = Input extends unknown
  ? Then<
      CheckSettings<Operation, "the output size", PerAxis<Sizes, Rank, Input>, 0>,
      PoolTo<Operation, Rank, Input, PerAxis<Sizes, Rank, Input>>
    >
  : never;

/** `[..., channels × factor², height, width]` gives `[..., channels, height × factor, width × factor]`. */
export type PixelShuffleRule<Operation extends string, Input, Factor> = Input extends unknown
  ? Passes<CheckSetting<Operation, "the factor", Factor, 1>> extends true
    ? TrailingOf<WithLastAxes<Input, [number, number, number]>> extends [
        ...infer Front,
        infer Channels,
        infer Height,
        infer Width,
      ]
      ? IsWhole<Channels, MultiplySizes<Factor, Factor>> extends "never"
        ? Fail<`${Operation}: ${ShowSize<Factor>} squared does not divide ${ShowSize<Channels>} channels: ${ShowShape<Input>}`>
        : JoinSpatial<
            Input,
            2,
            Front,
            Triple<
              DivideSizes<Channels, MultiplySizes<Factor, Factor>>,
              MultiplySizes<Height, Factor>,
              MultiplySizes<Width, Factor>
            >
          >
      : WrongAxes<Operation, "input", "[..., channels, height, width]", Input>
    : CheckSetting<Operation, "the factor", Factor, 1>
  : never;

type WrongGrid<Rank extends SpatialRank, Batch, Grid> = WrongAxes<
  "gridSample",
  "grid",
  `[${ShowSize<Batch>}, ${SpatialAxes[Rank]}, ${Rank}]`,
  Grid
>;

type SampleAt<Rank extends SpatialRank, Input, Grid> =
  WithRank<Input, Add<Rank, 2>> extends [infer Batch, infer Channels, ...infer Lengths]
    ? WithRank<Grid, Add<Rank, 2>> extends [infer GridBatch, ...infer Points, infer Coordinates]
      ? false extends Unify<Batch, GridBatch> | (Unify<Coordinates, Rank> extends false ? false : true)
        ? WrongGrid<Rank, Batch, Grid>
        : Then<CheckHasPixels<"gridSample", Input, Lengths>, [Unify<Batch, GridBatch>, Channels, ...Points]>
      : WrongGrid<Rank, Batch, Grid>
    : WrongAxes<"gridSample", "input", "[batch, channels, depth?, height, width]", Input>;

/** The spatial axes of a batch of images or volumes: 2 or 3, or `false` if its rank is not known. */
type ImageRank<Sizes> = Sizes extends unknown[] ? (Sizes["length"] extends 5 ? 3 : 2) : false;

/** `[batch, channels, …sizes]` and a grid of `[batch, …points, axes]` give `[batch, channels, …points]`. */
export type GridSampleRule<Input, Grid> = Input extends unknown
  ? Grid extends unknown
    ? HasUnchecked<Input | Grid> extends true
      ? UnknownRank<Input | Grid>
      : ImageRank<Input extends Open ? Grid : Input> extends infer Rank extends SpatialRank
        ? SampleAt<Rank, Input, Grid>
        : UnknownRank
    : never
  : never;
