import {
  neg,
  abs,
  sign,
  square,
  relu,
  floor,
  ceil,
  round,
  trunc,
  exp,
  expm1,
  log,
  log1p,
  log2,
  sqrt,
  rsqrt,
  reciprocal,
  sin,
  cos,
  tanh,
  sigmoid,
  erf,
} from "../../ops/unary.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface MathMethods {
  neg(...values: unknown[]): AnyTensor;
  abs(...values: unknown[]): AnyTensor;
  sign(...values: unknown[]): AnyTensor;
  square(...values: unknown[]): AnyTensor;
  relu(...values: unknown[]): AnyTensor;
  floor(...values: unknown[]): AnyTensor;
  ceil(...values: unknown[]): AnyTensor;
  round(...values: unknown[]): AnyTensor;
  trunc(...values: unknown[]): AnyTensor;
  exp(...values: unknown[]): AnyTensor;
  expm1(...values: unknown[]): AnyTensor;
  log(...values: unknown[]): AnyTensor;
  log1p(...values: unknown[]): AnyTensor;
  log2(...values: unknown[]): AnyTensor;
  sqrt(...values: unknown[]): AnyTensor;
  rsqrt(...values: unknown[]): AnyTensor;
  reciprocal(...values: unknown[]): AnyTensor;
  sin(...values: unknown[]): AnyTensor;
  cos(...values: unknown[]): AnyTensor;
  tanh(...values: unknown[]): AnyTensor;
  sigmoid(...values: unknown[]): AnyTensor;
  erf(...values: unknown[]): AnyTensor;
}

defineMethods<MathMethods>({
  neg,
  abs,
  sign,
  square,
  relu,
  floor,
  ceil,
  round,
  trunc,
  exp,
  expm1,
  log,
  log1p,
  log2,
  sqrt,
  rsqrt,
  reciprocal,
  sin,
  cos,
  tanh,
  sigmoid,
  erf,
});
