import { argmax, argmin, argsort, max, min, sort, topk } from "../../ops/order.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface OrderMethods {
  argmax(...values: unknown[]): AnyTensor;
  argmin(...values: unknown[]): AnyTensor;
  argsort(...values: unknown[]): AnyTensor;
  max(...values: unknown[]): AnyTensor;
  min(...values: unknown[]): AnyTensor;
  sort(...values: unknown[]): AnyTensor;
  topk(...values: unknown[]): AnyTensor;
}

defineMethods<OrderMethods>({ argmax, argmin, argsort, max, min, sort, topk });
