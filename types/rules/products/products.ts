import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Pair } from "../../size/probe.js";
import type { BroadcastRule } from "../core/broadcast.js";
import type { WithRank } from "./matmul.js";
import type { ReduceRule } from "../reduce/reduce.js";

/** `[m]` and `[n]` give `[m, n]`. */
export type OuterRule<Left, Right> = Left extends unknown
  ? Right extends unknown
    ? Pair<WithRank<Left, 1>, WithRank<Right, 1>> extends [[infer Rows], [infer Columns]]
      ? [Rows, Columns]
      : Fail<`outer: operands must be vectors: ${ShowShape<Left>} with ${ShowShape<Right>}`>
    : never
  : never;

/** A matrix, which need not be square, gives a scalar. */
export type TraceRule<Sizes> = Sizes extends unknown
  ? WithRank<Sizes, 2> extends false
    ? Fail<`trace: needs 2 axes; got ${ShowShape<Sizes>}`>
    : []
  : never;

/** The broadcast of two shapes, less the axis along which vectors are compared. */
export type CosineRule<Left, Right, Axis> =
  BroadcastRule<"cosineSimilarity", Left, Right> extends infer Both
    ? Both extends Fail
      ? Both
      : ReduceRule<"cosineSimilarity", Both, [Axis], false>
    : never;
