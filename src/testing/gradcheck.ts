import { gradientsFor } from "../autograd/backward.js";
import { nodeOf } from "../autograd/history.js";
import { isRecording } from "../autograd/mode.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { copyAs } from "../autograd/unrecorded.js";
import { isFloat } from "../core/dtype.js";
import { DTypeError } from "../core/errors.js";
import { withTemporaries } from "../core/scope.js";
import { showShape } from "../core/show.js";
import { checkOptions, checkSynchronous, expectTensor } from "../ops/arguments.js";
import { noGrad, requiresGrad, requiresGrad_ } from "../ops/gradients/gradients.js";
import { typed } from "../ops/seam.js";
import { toTypedArray } from "../ops/values/read.js";
import type { AnyTensor } from "../tensor/tensor.js";
import { checkTolerance, findDifference, indexAt } from "./difference.js";
import { AssertionError } from "./errors.js";

/** The step and tolerances of `gradcheck`. The defaults are PyTorch's. */
export interface GradcheckOptions {
  /** How far each input element is moved either way: 1e-6 by default. */
  readonly eps?: number | undefined;
  /** The absolute tolerance: 1e-5 by default. */
  readonly atol?: number | undefined;
  /** The tolerance relative to the numerical gradient: 1e-3 by default. */
  readonly rtol?: number | undefined;
}

type Settings = Record<"eps" | "atol" | "rtol", number>;

type Compute = (...inputs: RawTensor[]) => unknown;

/** Every output element is compared for every input element, so beyond this a check would seem to hang. */
const MAX_DERIVATIVES = 2 ** 22;

function needFloat64(what: string, { dtype }: RawTensor): void {
  if (dtype === "float64") return;
  throw new DTypeError(
    `gradcheck: ${what} is ${dtype}, but finite differences need float64. Use to("float64")`,
  );
}

/** The positions of the inputs to check: those that require a gradient or, if none does, all the floats. */
function chooseInputs(inputs: readonly RawTensor[]): number[] {
  const isChosen = inputs.some(requiresGrad)
    ? requiresGrad
    : ({ dtype }: RawTensor): boolean => isFloat(dtype);
  const chosen = [...inputs.keys()].filter((position) => isChosen(inputs[position]));
  if (chosen.length === 0) throw new DTypeError("gradcheck: there is no float input to check");
  for (const position of chosen) needFloat64(`input ${position}`, inputs[position]);
  return chosen;
}

/** Both Jacobians have a row for each element of the output, and a column for each element of `input`. */
function analyticJacobian(output: RawTensor, input: RawTensor): Float64Array | undefined {
  const [root, leaf] = [nodeOf(output), nodeOf(input)];
  if (root === undefined || leaf === undefined) return undefined;
  const jacobian = new Float64Array(output.numel * input.numel);
  for (let row = 0; row < output.numel; row++) {
    const oneHot = new Float64Array(output.numel).fill(1, row, row + 1);
    const seed = RawTensor.adopt(oneHot, output.layout.shape, "float64");
    const [found] = gradientsFor(root, seed, [leaf], {
      caller: "gradcheck",
      retainGraph: true,
      createGraph: false,
    });
    if (found === undefined) return undefined;
    jacobian.set(elementsOf(found), row * input.numel);
    found.dispose();
    seed.dispose();
  }
  return jacobian;
}

function numericalJacobian(
  evaluate: (input: RawTensor) => RawTensor,
  input: RawTensor,
  rows: number,
  eps: number,
): Float64Array {
  const point = elementsOf(input);
  const movedBy = (column: number, step: number): Float64Array =>
    withTemporaries(() => {
      const moved = RawTensor.adopt(
        point.slice().fill(point[column] + step, column, column + 1),
        input.layout.shape,
        "float64",
      );
      return elementsOf(noGrad(() => evaluate(moved)));
    });
  const jacobian = new Float64Array(rows * point.length);
  for (let column = 0; column < point.length; column++) {
    const [above, below] = [movedBy(column, eps), movedBy(column, -eps)];
    for (let row = 0; row < rows; row++)
      jacobian[row * point.length + column] = (above[row] - below[row]) / (2 * eps);
  }
  return jacobian;
}

function elementsOf(tensor: RawTensor): Float64Array {
  return Float64Array.from<number | bigint>(toTypedArray(tensor), Number);
}

/** Checks the gradient for one input, and tells whether the output depends on it at all. */
function checkInput(
  compute: Compute,
  inputs: readonly RawTensor[],
  position: number,
  options: Settings,
): boolean {
  // Each call gets copies, so that neither the check nor `compute` can change the caller's tensors.
  const evaluate = (input: RawTensor): RawTensor => {
    const copies = inputs.map((other, at) => (at === position ? input : copyAs(other, other.dtype)));
    return expectTensor("gradcheck", compute(...copies));
  };
  const input = requiresGrad_(copyAs(inputs[position], "float64"));
  const output = evaluate(input);
  needFloat64("the result", output);
  if (output.numel * input.numel > MAX_DERIVATIVES) {
    throw new RangeError(
      `gradcheck: ${showShape(output.shape)} by ${showShape(input.shape)} is beyond the limit of ${MAX_DERIVATIVES} derivatives. Use smaller tensors`,
    );
  }
  const analytic = analyticJacobian(output, input);
  const numerical = numericalJacobian(evaluate, input, output.numel, options.eps);
  const found = analytic ?? new Float64Array(numerical.length);
  const difference = findDifference(found, numerical, { ...options, equalNan: false });
  if (difference === undefined) return analytic !== undefined;
  const [row, column] = indexAt([output.numel, input.numel], difference.position);
  throw new AssertionError(
    `gradcheck: ${difference.count} of ${found.length} derivatives differ for input ${position}. The worst is of ` +
      `output ${showShape(indexAt(output.shape, row))} by input ${showShape(indexAt(input.shape, column))}: ` +
      `backward() gives ${found[difference.position]}, finite differences give ${numerical[difference.position]}`,
  );
}

function checkGradients(compute: Compute, given: unknown, options?: GradcheckOptions): true {
  checkSynchronous("gradcheck", compute);
  checkOptions("gradcheck", options, ["eps", "atol", "rtol"]);
  const settings = {
    eps: checkTolerance("gradcheck", "eps", options?.eps ?? 1e-6),
    atol: checkTolerance("gradcheck", "atol", options?.atol ?? 1e-5),
    rtol: checkTolerance("gradcheck", "rtol", options?.rtol ?? 1e-3),
  };
  if (settings.eps === 0) throw new RangeError("gradcheck: eps cannot be 0");
  if (!isRecording()) throw new Error("gradcheck: there are no gradients to check inside noGrad");
  const inputs = (Array.isArray(given) ? given : [given]).map((input) => expectTensor("gradcheck", input));
  const used = chooseInputs(inputs).filter((position) =>
    withTemporaries(() => checkInput(compute, inputs, position, settings)),
  );
  if (used.length > 0) return true;
  throw new AssertionError(
    "gradcheck: the result does not depend on the function's arguments, so nothing was checked. " +
      "Compute it from them, not from the tensors outside",
  );
}

/**
 * Compares the gradients that `backward()` gives for `compute` with central finite differences, for every
 * element of the result and of the inputs. Returns `true`, or throws and names the worst derivative.
 *
 * The inputs that require a gradient are checked or, if none does, all the floats. They and the result must be
 * `float64`, and should stay clear of kinks such as `relu` at 0. Unlike in PyTorch, `compute` gets copies, so it must
 * use its arguments; no tensor's `grad` changes.
 *
 * @example
 * ```ts
 * const x = randn([2, 3], { dtype: "float64" });
 * const w = randn([3, 4], { dtype: "float64" });
 * gradcheck((input, weight) => input.matmul(weight).tanh(), [x, w]);
 * gradcheck((input) => input.softmax(-1), x);
 * ```
 */
export function gradcheck<const Inputs extends readonly AnyTensor[] | AnyTensor>(
  compute: (...inputs: Inputs extends readonly AnyTensor[] ? Inputs : [Inputs]) => AnyTensor,
  inputs: Inputs,
  options?: GradcheckOptions,
): true {
  return checkGradients(typed(compute), inputs, options);
}
