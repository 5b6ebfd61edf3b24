import { cumsum } from "../../ops/cumsum.js";
import { norm } from "../../ops/norm.js";
import { all, amax, amin, any, mean, nanmean, prod, sum } from "../../ops/reduce.js";
import { logSoftmax, logsumexp, softmax } from "../../ops/softmax.js";
import { std, variance } from "../../ops/statistics.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface ReduceMethods {
  cumsum(...values: unknown[]): AnyTensor;
  norm(...values: unknown[]): AnyTensor;
  all(...values: unknown[]): AnyTensor;
  amax(...values: unknown[]): AnyTensor;
  amin(...values: unknown[]): AnyTensor;
  any(...values: unknown[]): AnyTensor;
  mean(...values: unknown[]): AnyTensor;
  nanmean(...values: unknown[]): AnyTensor;
  prod(...values: unknown[]): AnyTensor;
  sum(...values: unknown[]): AnyTensor;
  logSoftmax(...values: unknown[]): AnyTensor;
  logsumexp(...values: unknown[]): AnyTensor;
  softmax(...values: unknown[]): AnyTensor;
  std(...values: unknown[]): AnyTensor;
  var(...values: unknown[]): AnyTensor;
}

defineMethods<ReduceMethods>({
  cumsum,
  norm,
  all,
  amax,
  amin,
  any,
  mean,
  nanmean,
  prod,
  sum,
  logSoftmax,
  logsumexp,
  softmax,
  std,
  var: variance,
});
