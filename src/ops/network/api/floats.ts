import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf } from "../../../../types/core/tensor-like.js";
import type { NeedFloat } from "../../../../types/rules/core/dtype-needs.js";

/** The parameter for a float tensor, which must also pass `Checks`. */
export type FloatInput<Operation extends string, Input, Checks = never> = Checked<
  NeedFloat<Operation, DTypeOf<Input>> | Checks,
  Input
>;
