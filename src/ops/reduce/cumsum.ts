import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { sumDType } from "../../core/rules/dtype-needs.js";
import { withAnAxis } from "./along.js";
import { flip } from "../view/axes.js";

const runningSum = primitive<[RawTensor], number>({
  name: "cumsum",
  forward: ([input], axis) => {
    const out = RawTensor.allocate(input.layout.shape, sumDType(input.dtype));
    kernels.cumsum(withAnAxis(out), withAnAxis(input), axis);
    return out;
  },
  gradient:
    ({ settings: axis }) =>
    (grad) =>
      flip(cumsum(flip(grad, [axis]), axis), [axis]),
});

export function cumsum(input: RawTensor, axis: number): RawTensor {
  return runningSum([input], resolveAxis("cumsum", input.layout.shape, axis));
}
