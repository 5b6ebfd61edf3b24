// The shape rules as users write them: plain shapes in, and a plain shape or a `ShapeMismatch` out.
// Each waits while one of its arguments is a bare type parameter, so it can stand in a signature.
import type { Box, Unbox } from "./core/box.js";
import type { BoxDType, UnboxDType } from "./core/dtype.js";
import type { Then } from "./core/fail.js";
import type { DType } from "./dtype.js";
import type { BroadcastRule } from "./rules/core/broadcast.js";
import type { ExpandRule } from "./rules/view/expand.js";
import type { FlattenRule } from "./rules/view/flatten.js";
import type { BmmRule, MatMulRule } from "./rules/products/matmul.js";
import type { PermuteRule } from "./rules/view/permute.js";
import type { PromoteRule } from "./rules/core/promote.js";
import type { ReshapeRule } from "./rules/view/reshape.js";
import type { SqueezeRule } from "./rules/view/squeeze.js";
import type { TransposeRule } from "./rules/view/transpose.js";
import type { UnsqueezeRule } from "./rules/view/unsqueeze.js";
import type { Shape } from "./shape.js";

/** An input that is already a mismatch is passed on, so that rules can be nested. */
type Apply<Inputs, Outcome> = // The `infer` tells the compiler that this is a shape, which it would otherwise prove branch by branch.
  Unbox<Then<Inputs, Outcome>> extends infer Sizes extends Shape ? Sizes : never;

/** `MatMul<[2, 4, 10], [10, 20]>` is `[2, 4, 20]`. */
export type MatMul<Left extends Shape, Right extends Shape> = Apply<
  Left | Right,
  MatMulRule<"matmul", Box<Left>, Box<Right>>
>;

/** `Bmm<[5, 2, 3], [5, 3, 4]>` is `[5, 2, 4]`. */
export type Bmm<Left extends Shape, Right extends Shape> = Apply<
  Left | Right,
  BmmRule<Box<Left>, Box<Right>>
>;

/** `Broadcast<[3, 1], [1, 4]>` is `[3, 4]`. `Operation` opens the message of a mismatch. */
export type Broadcast<
  Left extends Shape,
  Right extends Shape,
  Operation extends string = "broadcast",
> = Apply<Left | Right, BroadcastRule<Operation, Box<Left>, Box<Right>>>;

/** `Reshape<[2, 4], [-1, 2]>` is `[4, 2]`. */
export type Reshape<Sizes extends Shape, Target extends Shape> = Apply<
  Sizes,
  ReshapeRule<"reshape", Box<Sizes>, Box<Target>>
>;

/** `Expand<[3, 1], [2, -1, 4]>` is `[2, 3, 4]`. */
export type Expand<Sizes extends Shape, Target extends Shape> = Apply<
  Sizes,
  ExpandRule<"expand", Box<Sizes>, Box<Target>>
>;

/** `Permute<[2, 3, 4], [2, 0, 1]>` is `[4, 2, 3]`. */
export type Permute<Sizes extends Shape, Axes extends Shape> = Apply<
  Sizes,
  PermuteRule<Box<Sizes>, Box<Axes>>
>;

/** `Flatten<[2, 3, 4], 1>` is `[2, 12]`. */
export type Flatten<Sizes extends Shape, Start extends number = 0, End extends number = -1> = Apply<
  Sizes,
  FlattenRule<Box<Sizes>, Start, End>
>;

/** `Transpose<[2, 3, 4], 0, -1>` is `[4, 3, 2]`. */
export type Transpose<Sizes extends Shape, First extends number, Second extends number> = Apply<
  Sizes,
  TransposeRule<Box<Sizes>, First, Second>
>;

/** `Squeeze<[2, 1, 3], 1>` is `[2, 3]`. */
export type Squeeze<Sizes extends Shape, Axis extends number> = Apply<Sizes, SqueezeRule<Box<Sizes>, Axis>>;

/** `Unsqueeze<[2, 3], -1>` is `[2, 3, 1]`. */
export type Unsqueeze<Sizes extends Shape, Axis extends number> = Apply<
  Sizes,
  UnsqueezeRule<"unsqueeze", Box<Sizes>, Axis>
>;

/** `Promote<"int32", "float32">` is `"float32"`. */
export type Promote<Left extends DType, Right extends DType> = UnboxDType<
  PromoteRule<BoxDType<Left, Left>, BoxDType<Right, Right>>
>;
