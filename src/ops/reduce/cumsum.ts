import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { sumDType } from "../../core/rules/dtype-needs.js";
import { flip } from "../view/axes.js";
import { withAnAxis } from "./along.js";

const runningSum: Defined<[RawTensor], number> = defineOp({
  name: "cumsum",
  forward: ([input], axis) => {
    const out = RawTensor.allocate(input.layout.shape, sumDType(input.dtype));
    kernels.cumsum(withAnAxis(out), withAnAxis(input), axis);
    return out;
  },
  gradient: (grad, { settings: axis }) => [flip(runningSum([flip(grad, [axis])], axis), [axis])],
});

export function cumsum(input: RawTensor, axis: number): RawTensor {
  return runningSum([input], resolveAxis("cumsum", input.layout.shape, axis));
}
