import {
  reshape,
  view,
  flatten,
  unflatten,
  squeeze,
  unsqueeze,
  expandDims,
  expand,
  broadcastTo,
} from "../../ops/reshape.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface ReshapeMethods {
  reshape(...args: unknown[]): AnyTensor;
  view(...args: unknown[]): AnyTensor;
  flatten(...args: unknown[]): AnyTensor;
  unflatten(...args: unknown[]): AnyTensor;
  squeeze(...args: unknown[]): AnyTensor;
  unsqueeze(...args: unknown[]): AnyTensor;
  expandDims(...args: unknown[]): AnyTensor;
  expand(...args: unknown[]): AnyTensor;
  broadcastTo(...args: unknown[]): AnyTensor;
}

defineMethods<ReshapeMethods>({
  reshape,
  view,
  flatten,
  unflatten,
  squeeze,
  unsqueeze,
  expandDims,
  expand,
  broadcastTo,
});
