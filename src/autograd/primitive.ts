import type { RawTensor } from "./raw-tensor.js";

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

/**
 * Maps the gradient of the output to that of one input. It runs without recording and its temporaries are
 * freed. The result may still be broadcast or promoted: the backward pass sums and converts it to fit.
 */
export type Pullback = (grad: RawTensor) => RawTensor;

export interface Primitive<Inputs extends readonly RawTensor[], Settings> {
  readonly name: string;
  /** Computes a new handle with kernels. It is a view if it shares the storage of the first input. */
  readonly forward: (inputs: Inputs, settings: Settings) => RawTensor;
  /** Called just after `forward`, for each input that requires a gradient, if the output is a float. */
  readonly gradient: (call: Call<Inputs, Settings>) => Pullback;
}

/** An operation that records itself in the gradient graph. */
export function primitive<Inputs extends readonly RawTensor[], Settings = void>(
  definition: Primitive<Inputs, Settings>,
): (inputs: Inputs, settings: Settings) => RawTensor {
  return definition.forward;
}
