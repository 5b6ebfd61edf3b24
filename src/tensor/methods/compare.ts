import {
  eq,
  ne,
  lt,
  le,
  gt,
  ge,
  notEqual,
  less,
  lessEqual,
  greater,
  greaterEqual,
  logicalAnd,
  logicalOr,
  logicalXor,
  logicalNot,
  isnan,
  isinf,
  isfinite,
} from "../../ops/compare.js";
import { equal, allclose, isclose } from "../../ops/closeness.js";
import { nanToNum } from "../../ops/nan-to-num.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface CompareMethods {
  eq(...values: unknown[]): AnyTensor;
  ne(...values: unknown[]): AnyTensor;
  lt(...values: unknown[]): AnyTensor;
  le(...values: unknown[]): AnyTensor;
  gt(...values: unknown[]): AnyTensor;
  ge(...values: unknown[]): AnyTensor;
  notEqual(...values: unknown[]): AnyTensor;
  less(...values: unknown[]): AnyTensor;
  lessEqual(...values: unknown[]): AnyTensor;
  greater(...values: unknown[]): AnyTensor;
  greaterEqual(...values: unknown[]): AnyTensor;
  logicalAnd(...values: unknown[]): AnyTensor;
  logicalOr(...values: unknown[]): AnyTensor;
  logicalXor(...values: unknown[]): AnyTensor;
  logicalNot(...values: unknown[]): AnyTensor;
  isnan(...values: unknown[]): AnyTensor;
  isinf(...values: unknown[]): AnyTensor;
  isfinite(...values: unknown[]): AnyTensor;
  equal(...values: unknown[]): boolean;
  allclose(...values: unknown[]): boolean;
  isclose(...values: unknown[]): AnyTensor;
  nanToNum(...values: unknown[]): AnyTensor;
}

defineMethods<CompareMethods>({
  eq,
  ne,
  lt,
  le,
  gt,
  ge,
  notEqual,
  less,
  lessEqual,
  greater,
  greaterEqual,
  logicalAnd,
  logicalOr,
  logicalXor,
  logicalNot,
  isnan,
  isinf,
  isfinite,
  equal,
  allclose,
  isclose,
  nanToNum,
});
