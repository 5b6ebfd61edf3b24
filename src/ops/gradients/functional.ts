// Gradients as results. None of these changes any tensor's `grad`.
import { firstUnreached, gradientsFor } from "../../autograd/backward.js";
import { asVariable } from "../../autograd/derived-rules.js";
import { nodeOf } from "../../autograd/history.js";
import { withRecording } from "../../autograd/mode.js";
import { isTensor, type RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { outsideOperation } from "../../core/caller.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, checkSynchronous, expectTensor, expectTensors, readFlag } from "../arguments.js";
import { cat } from "../copy/join.js";
import { zerosLike } from "../create/create.js";
import { fill_ } from "../elementwise/overwrite.js";
import { select } from "../view/parts.js";
import { flatten, reshapeTo } from "../view/reshape.js";
import {
  checkDifferentiable,
  expectNode,
  type PassOptions,
  readPassSettings,
  readSeed,
} from "./gradients.js";
import { jacobianShape } from "./rules/gradient.js";

/** The options of `jacobian` and `hessian`. */
export interface DerivativeOptions {
  /** Records the result, so that it can be differentiated in turn. */
  readonly createGraph?: boolean | undefined;
}

interface GradSettings extends PassOptions {
  readonly gradOutputs?: unknown;
  readonly materializeGrads?: unknown;
}

export function grad(
  givenOutput: RawTensor,
  givenInputs: RawTensor | readonly RawTensor[],
  options?: GradSettings,
): RawTensor[] {
  checkOptions("grad", options, ["gradOutputs", "retainGraph", "createGraph", "materializeGrads"]);
  const output = expectTensor("grad", givenOutput);
  const inputs = isTensor(givenInputs)
    ? [expectTensor("grad", givenInputs)]
    : expectTensors("grad", givenInputs, "grad(loss, [a, b])");
  const settings = readPassSettings("grad", options);
  const allowsUnused = readFlag("grad", "materializeGrads", options?.materializeGrads);
  const targets = inputs.map((input, index) => expectNode("grad", input, `input ${index}`));
  return withTemporaries(() => {
    const seed = readSeed("grad", output, options?.gradOutputs);
    const root = expectNode("grad", output, "the output");
    const unused = allowsUnused ? -1 : firstUnreached(root, targets, "grad");
    if (unused >= 0) {
      throw new Error(
        `grad: the output was not computed from input ${unused}. Pass { materializeGrads: true } to get zeros`,
      );
    }
    const found = gradientsFor(root, seed, targets, settings);
    return found.map((result, index) => result ?? zerosLike(inputs[index]));
  });
}

type Mapping = (input: RawTensor) => RawTensor;

/** The gradient for `input` of `output` times `seed`, which is zero if the two are unrelated. */
function pullBack(
  caller: string,
  output: RawTensor,
  seed: RawTensor,
  input: RawTensor,
  createGraph: boolean,
): RawTensor {
  const root = nodeOf(output);
  const [found] = root
    ? gradientsFor(root, seed, [expectNode(caller, input)], { caller, createGraph, retainGraph: true })
    : [];
  return found ?? zerosLike(input);
}

function derivativesOf(
  caller: string,
  compute: Mapping,
  givenInput: RawTensor,
  options?: DerivativeOptions,
): RawTensor {
  checkOptions(caller, options, ["createGraph"]);
  const createGraph = readFlag(caller, "createGraph", options?.createGraph);
  const given = expectTensor(caller, givenInput);
  checkDifferentiable(caller, given);
  const findAll = (): RawTensor => {
    const input = asVariable(given);
    const output = compute(input);
    checkDifferentiable(caller, output);
    const shape = jacobianShape(caller, output.layout.shape, input.layout.shape);
    if (output.numel === 0) return filledWith(shape, input.dtype, 0);
    const rows = Array.from({ length: output.numel }, (_, row) =>
      withTemporaries(() => {
        const seed = filledWith([output.numel], output.dtype, 0);
        fill_(select(seed, 0, row), 1);
        return flatten(pullBack(caller, output, reshapeTo([seed], output.layout.shape), input, createGraph));
      }),
    );
    return reshapeTo([cat(rows)], shape);
  };
  return withRecording(true, () => withTemporaries(findAll));
}

function evaluating(caller: string, compute: Mapping): Mapping {
  checkSynchronous(caller, compute);
  return (input) =>
    expectTensor(
      caller,
      outsideOperation(() => compute(input)),
    );
}

export function jacobian(compute: Mapping, input: RawTensor, options?: DerivativeOptions): RawTensor {
  return derivativesOf("jacobian", evaluating("jacobian", compute), input, options);
}

export function hessian(compute: Mapping, input: RawTensor, options?: DerivativeOptions): RawTensor {
  const evaluate = evaluating("hessian", compute);
  const slope: Mapping = (variable) => {
    const output = evaluate(variable);
    checkDifferentiable("hessian", output);
    return pullBack("hessian", output, readSeed("hessian", output, undefined), variable, true);
  };
  return derivativesOf("hessian", slope, input, options);
}
