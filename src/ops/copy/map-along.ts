import type { RawTensor } from "../../autograd/raw-tensor.js";
import { showValue } from "../../core/show.js";
import { expectTensor } from "../arguments.js";
import { unbind } from "../view/parts.js";
import { stack } from "./join.js";
import { checkMappedAxis } from "./rules/join.js";

export function mapAlong(input: RawTensor, axis: number, step: unknown): RawTensor {
  checkMappedAxis(input.layout.shape, axis);
  if (typeof step !== "function")
    throw new TypeError(`mapAlong: expected a function; got ${showValue(step)}`);
  const results = unbind(input, axis).map((entry, index) => expectTensor("mapAlong", step(entry, index)));
  return stack(results, axis);
}
