import {
  add_,
  sub_,
  mul_,
  div_,
  pow_,
  remainder_,
  floorDivide_,
  maximum_,
  minimum_,
  copy_,
  fill_,
  zero_,
} from "../../ops/in-place.js";
import {
  neg_,
  abs_,
  sign_,
  square_,
  relu_,
  floor_,
  ceil_,
  round_,
  trunc_,
  exp_,
  expm1_,
  log_,
  log1p_,
  log2_,
  sqrt_,
  rsqrt_,
  reciprocal_,
  sin_,
  cos_,
  tanh_,
  sigmoid_,
  erf_,
} from "../../ops/unary.js";
import { clamp_ } from "../../ops/clamp.js";
import { nanToNum_ } from "../../ops/nan-to-num.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface InPlaceMethods {
  add_(...values: unknown[]): AnyTensor;
  sub_(...values: unknown[]): AnyTensor;
  mul_(...values: unknown[]): AnyTensor;
  div_(...values: unknown[]): AnyTensor;
  pow_(...values: unknown[]): AnyTensor;
  remainder_(...values: unknown[]): AnyTensor;
  floorDivide_(...values: unknown[]): AnyTensor;
  maximum_(...values: unknown[]): AnyTensor;
  minimum_(...values: unknown[]): AnyTensor;
  copy_(...values: unknown[]): AnyTensor;
  fill_(...values: unknown[]): AnyTensor;
  zero_(...values: unknown[]): AnyTensor;
  neg_(...values: unknown[]): AnyTensor;
  abs_(...values: unknown[]): AnyTensor;
  sign_(...values: unknown[]): AnyTensor;
  square_(...values: unknown[]): AnyTensor;
  relu_(...values: unknown[]): AnyTensor;
  floor_(...values: unknown[]): AnyTensor;
  ceil_(...values: unknown[]): AnyTensor;
  round_(...values: unknown[]): AnyTensor;
  trunc_(...values: unknown[]): AnyTensor;
  exp_(...values: unknown[]): AnyTensor;
  expm1_(...values: unknown[]): AnyTensor;
  log_(...values: unknown[]): AnyTensor;
  log1p_(...values: unknown[]): AnyTensor;
  log2_(...values: unknown[]): AnyTensor;
  sqrt_(...values: unknown[]): AnyTensor;
  rsqrt_(...values: unknown[]): AnyTensor;
  reciprocal_(...values: unknown[]): AnyTensor;
  sin_(...values: unknown[]): AnyTensor;
  cos_(...values: unknown[]): AnyTensor;
  tanh_(...values: unknown[]): AnyTensor;
  sigmoid_(...values: unknown[]): AnyTensor;
  erf_(...values: unknown[]): AnyTensor;
  clamp_(...values: unknown[]): AnyTensor;
  nanToNum_(...values: unknown[]): AnyTensor;
}

defineMethods<InPlaceMethods>({
  add_,
  sub_,
  mul_,
  div_,
  pow_,
  remainder_,
  floorDivide_,
  maximum_,
  minimum_,
  copy_,
  fill_,
  zero_,
  neg_,
  abs_,
  sign_,
  square_,
  relu_,
  floor_,
  ceil_,
  round_,
  trunc_,
  exp_,
  expm1_,
  log_,
  log1p_,
  log2_,
  sqrt_,
  rsqrt_,
  reciprocal_,
  sin_,
  cos_,
  tanh_,
  sigmoid_,
  erf_,
  clamp_,
  nanToNum_,
});
