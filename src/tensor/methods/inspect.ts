import { item, toArray, toTypedArray } from "../../ops/read.js";
import type { TypedArray } from "../../storage/dtype.js";
import { defineMethods } from "../seam.js";

export interface InspectMethods {
  item(): number;
  toArray(): unknown;
  toTypedArray(): TypedArray;
}

defineMethods<InspectMethods>({ item, toArray, toTypedArray });
