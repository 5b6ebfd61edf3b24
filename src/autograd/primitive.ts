import { isFloat } from "../core/dtype.js";
import { withTemporaries } from "../core/scope.js";
import { isRecording, withoutRecording } from "./mode.js";
import { GraphNode, type Pullback } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";
import { linkView, nodeOf, historyOf } from "./history.js";

export type { Pullback };

/** What a gradient rule can see of the call that it differentiates. */
export interface Call<Inputs, Settings> {
  readonly inputs: Inputs;
  readonly settings: Settings;
  readonly output: RawTensor;
  /** Which of the inputs the gradient is wanted for. */
  readonly index: number;
  /** Holds a value for the backward pass. The getter throws if it has since been changed in place. */
  readonly save: (tensor: RawTensor) => () => RawTensor;
}

export interface Primitive<Inputs extends readonly RawTensor[], Settings> {
  readonly name: string;
  /** Computes a new handle with kernels. It is a view if it shares the storage of the first input. */
  readonly forward: (inputs: Inputs, settings: Settings) => RawTensor;
  /**
   * Called just after `forward`, for each input that requires a gradient, if the output is a float. It records
   * nothing. The pullback may read the values only of tensors that went through `save`.
   */
  readonly gradient: (call: Call<Inputs, Settings>) => Pullback;
}

/** Whether an operation on `inputs` would be recorded. */
export function wouldRecord(inputs: readonly RawTensor[]): boolean {
  if (!isRecording()) return false;
  for (let index = 0; index < inputs.length; index++) if (nodeOf(inputs[index]) !== undefined) return true;
  return false;
}

function record<Inputs extends readonly RawTensor[], Settings>(
  { name, forward, gradient }: Primitive<Inputs, Settings>,
  inputs: Inputs,
  settings: Settings,
): RawTensor {
  const output = forward(inputs, settings);
  if (!isFloat(output.dtype)) return output;
  const node = new GraphNode(name, output.layout.shape, output.dtype);
  const save = (tensor: RawTensor): (() => RawTensor) => node.save(tensor);
  // `forward` may have made the output as a view of a temporary, which is no part of its history.
  historyOf(output).leaveViews();
  historyOf(output).moveTo(node);
  for (let index = 0; index < inputs.length; index++) {
    const input = nodeOf(inputs[index]);
    if (input !== undefined) node.connect(input, gradient({ inputs, settings, output, index, save }));
  }
  return output;
}

function runRecorded<Inputs extends readonly RawTensor[], Settings>(
  definition: Primitive<Inputs, Settings>,
  inputs: Inputs,
  settings: Settings,
): RawTensor {
  return withoutRecording(() => withTemporaries(() => record(definition, inputs, settings)));
}

/** An operation that records itself in the gradient graph. */
export function primitive<Inputs extends readonly RawTensor[], Settings = void>(
  definition: Primitive<Inputs, Settings>,
): (inputs: Inputs, settings: Settings) => RawTensor {
  const { forward } = definition;
  return (inputs, settings) => {
    const output = wouldRecord(inputs)
      ? runRecorded(definition, inputs, settings)
      : forward(inputs, settings);
    if (inputs.length > 0 && output.sharesStorageWith(inputs[0]) && isFloat(output.dtype)) {
      linkView(output, inputs[0]);
    }
    return output;
  };
}
