import { add, sub, mul, div, pow, remainder, floorDivide, maximum, minimum } from "../../ops/arithmetic.js";
import { clamp } from "../../ops/clamp.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface ArithmeticMethods {
  add(...values: unknown[]): AnyTensor;
  sub(...values: unknown[]): AnyTensor;
  mul(...values: unknown[]): AnyTensor;
  div(...values: unknown[]): AnyTensor;
  pow(...values: unknown[]): AnyTensor;
  remainder(...values: unknown[]): AnyTensor;
  floorDivide(...values: unknown[]): AnyTensor;
  maximum(...values: unknown[]): AnyTensor;
  minimum(...values: unknown[]): AnyTensor;
  clamp(...values: unknown[]): AnyTensor;
}

defineMethods<ArithmeticMethods>({
  add,
  sub,
  mul,
  div,
  pow,
  remainder,
  floorDivide,
  maximum,
  minimum,
  clamp,
});
