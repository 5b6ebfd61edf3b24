// What the signatures of linear algebra share. For why they are overloads, see types/core/arguments.ts.
import type { DTypeOf, SizesOf } from "../../../types/core/tensor-like.js";
import type { MatrixRule, Side, Squared, SquareRule } from "../../../types/rules/linalg/matrices.js";
import type { FloatInput } from "../../ops/network/api/floats.js";
import type { Result } from "../../tensor/tensor.js";

/** The parameter for a batch of float matrices. */
export type Matrices<Operation extends string, Input> = FloatInput<
  Operation,
  Input,
  MatrixRule<Operation, SizesOf<Input>>
>;

/** The parameter for a batch of square float matrices. */
export type SquareMatrices<Operation extends string, Input> = FloatInput<
  Operation,
  Input,
  Squared<Operation, SizesOf<Input>>
>;

/** A result with the batch of `Input`, and then `Sides`. */
export type ForEachMatrix<Input, Sides extends Side[], Element = DTypeOf<Input>> = Result<
  MatrixRule<string, SizesOf<Input>, Sides>,
  Element
>;

export type ForEachSquare<Input, Sides extends Side[]> = Result<
  SquareRule<string, SizesOf<Input>, Sides>,
  DTypeOf<Input>
>;

/** A square result like `Input`. */
export type SameSquare<Input> = Result<Squared<string, SizesOf<Input>>, DTypeOf<Input>>;
