import { clone, contiguous, to } from "../../ops/copy.js";
import { pad } from "../../ops/pad.js";
import { repeat } from "../../ops/repeat.js";
import { roll } from "../../ops/roll.js";
import { tril, tril_, triu, triu_ } from "../../ops/triangle.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface CopyMethods extends Record<
  "clone" | "contiguous" | "to" | "repeat" | "roll" | "pad" | "tril" | "tril_" | "triu" | "triu_",
  (...args: unknown[]) => AnyTensor
> {}

defineMethods<CopyMethods>({ clone, contiguous, to, repeat, roll, pad, tril, tril_, triu, triu_ });
