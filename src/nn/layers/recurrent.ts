// Recurrent networks over whole sequences.
import type { KnownOptions } from "../../../types/core/arguments.js";
import type { Checked, Then } from "../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { WeightsOf } from "../../../types/layers/built-in.js";
import type { NeedWeightDType } from "../../../types/rules/nn/layers.js";
import type {
  CheckState,
  DirectionsOf,
  SequenceRule,
  StateCount,
  StatesRule,
} from "../../../types/rules/nn/recurrent.js";
import type { MultiplySizes } from "../../../types/size/arithmetic.js";
import type { Times } from "../../../types/size/operators.js";
import type { BoxSize } from "../../../types/size/size.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkSize } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { expectAmount, readFlag } from "../../ops/arguments.js";
import { contiguous } from "../../ops/copy/copy.js";
import { cat, stack } from "../../ops/copy/join.js";
import { dropout } from "../../ops/network/dropout.js";
import { typed } from "../../ops/seam.js";
import { checkSetting } from "../../ops/spatial/rules/window.js";
import { transpose } from "../../ops/view/axes.js";
import { select } from "../../ops/view/parts.js";
import type { Result, Tensor } from "../../tensor/tensor.js";
import { Module } from "../module.js";
import {
  addWeights,
  type Blueprint,
  elman,
  GATED,
  LONG_SHORT_TERM,
  startingState,
  type Recurrence,
  type State,
  toGates,
} from "../recurrence.js";
import { checkSteps } from "../rules/recurrent.js";
import {
  expectInput,
  type WeightDType,
  weightDType,
  type WeightOptions,
  type WithoutOptions,
} from "./common.js";

/** Options for `GRU` and `LSTM`. Those that decide sizes are part of the layer's type. */
export interface RecurrentOptions extends WeightOptions<FloatDType> {
  /** How many levels are stacked, each reading the output of the one below; 1 by default. */
  readonly numLayers?: number | undefined;
  /** Also reads each sequence backward, which doubles the width of the output. Off by default. */
  readonly bidirectional?: boolean | undefined;
  /** Whether to learn biases. On by default. */
  readonly bias?: boolean | undefined;
  /** The probability of dropping an element between levels, in training; 0 by default. */
  readonly dropout?: number | undefined;
}

/** Options for `RNN`. */
export interface RNNOptions extends RecurrentOptions {
  /** `"tanh"` by default. */
  readonly nonlinearity?: "tanh" | "relu" | undefined;
}

type OutputShape<Name extends string, In, Hidden, Options, Input> = Then<
  NeedWeightDType<Name, DTypeOf<Input>, WeightsOf<Options>>,
  SequenceRule<
    Name,
    SizesOf<Input>,
    BoxSize<In, Input>,
    MultiplySizes<DirectionsOf<Options>, BoxSize<Hidden, Input>>
  >
>;

type StateShape<Hidden, Options, Input> = StatesRule<
  SizesOf<Input>,
  StateCount<Options>,
  BoxSize<Hidden, Input>
>;

type Results<Name, Output, Last> = Name extends "LSTM"
  ? { output: Output; hidden: Last; cell: Last }
  : { output: Output; hidden: Last };

type StartingState<Name> = Name extends "LSTM"
  ? Record<"hidden" | "cell", TensorLike>
  : TensorLike | { readonly hidden: TensorLike };

const OPTIONS = ["numLayers", "bidirectional", "bias", "dropout"];

class Recurrent<
  Name extends string,
  Gates extends number,
  In extends number,
  Hidden extends number,
  Options,
> extends Module {
  /** From the input to each gate of the first level. The others are named as in PyTorch too, such as `bias_hh_l1_reverse`. */
  declare weight_ih_l0: Tensor<[Times<Gates, Hidden>, In], WeightDType<Options>>;
  /** From the hidden values to each gate of the first level. */
  declare weight_hh_l0: Tensor<[Times<Gates, Hidden>, Hidden], WeightDType<Options>>;
  readonly #blueprint: Blueprint;
  readonly #inputSize: number;
  /** For each level, what ends the names of each direction's weights. */
  readonly #suffixes: string[][];
  readonly #dropout: number;

  constructor(
    name: Name,
    recurrence: Recurrence,
    inputSize: In,
    hiddenSize: unknown,
    options: RecurrentOptions | undefined,
  ) {
    super();
    const dtype = weightDType(name, options, ...OPTIONS, ...(name === "RNN" ? ["nonlinearity"] : []));
    const directions = readFlag(name, "bidirectional", options?.bidirectional) ? ["", "_reverse"] : [""];
    const length = checkSetting(name, "numLayers", options?.numLayers ?? 1, 1);
    this.#inputSize = checkSize(name, inputSize);
    this.#dropout = expectAmount(name, "dropout", options?.dropout ?? 0, 1);
    this.#suffixes = Array.from({ length }, (_, level) =>
      directions.map((direction) => `_l${level}${direction}`),
    );
    this.#blueprint = {
      name,
      recurrence,
      dtype,
      hiddenSize: checkSetting(name, "the hidden size", hiddenSize, 1),
      hasBias: readFlag(name, "bias", options?.bias, true),
    };
    this.#suffixes.forEach((suffixes, level) => {
      const width = level === 0 ? inputSize : directions.length * this.#blueprint.hiddenSize;
      for (const suffix of suffixes) addWeights(this, this.#blueprint, width, suffix);
    });
  }

  /**
   * `[batch?, length, In]` gives an `output` of `[batch?, length, directions × Hidden]`, and the last states, each
   * `[levels × directions, batch?, Hidden]`. It starts from zeros, or from `state`, which may be an earlier result.
   */
  forward<Input extends TensorLike, Given extends StartingState<Name> | undefined = undefined>(
    x: Checked<OutputShape<Name, In, Hidden, Options, Input>, Input>,
    state?: Checked<CheckState<Name, Input, Given, StateShape<Hidden, Options, Input>>, Given>,
  ): Results<
    Name,
    Result<OutputShape<Name, In, Hidden, Options, Input>, WeightsOf<Options>>,
    Result<
      Then<OutputShape<Name, In, Hidden, Options, Input>, StateShape<Hidden, Options, Input>>,
      WeightsOf<Options>
    >
  > {
    const { name, recurrence, hiddenSize } = this.#blueprint;
    const input = expectInput(name, x, this.#blueprint);
    const { shape } = input.layout;
    checkSteps(name, shape, this.#inputSize);
    const run = (): Record<string, RawTensor> => {
      const starts = startingState(this.#blueprint, state, [
        this.#suffixes.flat().length,
        ...shape.slice(0, -2),
        hiddenSize,
      ]);
      const ends: State[] = [];
      // With time first, each step is contiguous, and dropout draws its mask in PyTorch's order.
      let steps = transpose(input, 0, -2);
      this.#suffixes.forEach((suffixes, level) => {
        if (level > 0) steps = dropout(steps, this.#dropout, { training: this.training });
        const outputs = suffixes.map((suffix, direction) => {
          const start = starts.map((part) => select(part, 0, ends.length));
          const states = this.#unroll(steps, start, suffix, direction === 1);
          ends.push(states[direction === 1 ? 0 : states.length - 1]);
          return stack(states.map(([hidden]) => hidden));
        });
        steps = outputs.length === 1 ? outputs[0] : cat(outputs, -1);
      });
      const last = recurrence.stateNames.map((part, index) => [part, stack(ends.map((end) => end[index]))]);
      return { output: contiguous(transpose(steps, 0, -2)), ...Object.fromEntries(last) };
    };
    return typed(withTemporaries(run));
  }

  /** The state after each step, in the order of the sequence. */
  #unroll(steps: RawTensor, start: State, suffix: string, isBackward: boolean): State[] {
    const fromInputs = toGates(this, "ih", suffix, steps);
    const [length] = steps.layout.shape;
    const states: State[] = [];
    for (let done = 0; done < length; done++) {
      const [state, time] = [states.at(-1) ?? start, isBackward ? length - 1 - done : done];
      const next = (): State =>
        this.#blueprint.recurrence.next(
          select(fromInputs, 0, time),
          toGates(this, "hh", suffix, state[0]),
          state,
        );
      states.push(withTemporaries(next));
    }
    return isBackward ? states.toReversed() : states;
  }
}

/**
 * Elman's recurrent network, batch first. Each step is `tanh` of a projection of the input plus one of the last step.
 *
 * @example
 * ```ts
 * new RNN(4, 8).forward(randn([2, 5, 4])).output; // Tensor<[2, 5, 8], "float32">
 * ```
 */
export class RNN<
  In extends number,
  Hidden extends number,
  const in out Options extends RNNOptions | undefined = undefined,
> extends Recurrent<"RNN", 1, In, Hidden, Options> {
  constructor(inputSize: In, hiddenSize: WithoutOptions<Options, Hidden>);
  constructor(inputSize: In, hiddenSize: Hidden, options: KnownOptions<"RNN", Options, RNNOptions, Options>);
  constructor(inputSize: In, hiddenSize: unknown, options?: unknown) {
    const settings: RNNOptions | undefined = typed(options);
    super("RNN", elman("RNN", settings?.nonlinearity), inputSize, hiddenSize, settings);
  }
}

/**
 * A gated recurrent network, batch first.
 *
 * @example
 * ```ts
 * new GRU(4, 8, { numLayers: 3 }).forward(randn([2, 5, 4])).hidden; // Tensor<[3, 2, 8], "float32">
 * ```
 */
export class GRU<
  In extends number,
  Hidden extends number,
  const in out Options extends RecurrentOptions | undefined = undefined,
> extends Recurrent<"GRU", 3, In, Hidden, Options> {
  constructor(inputSize: In, hiddenSize: WithoutOptions<Options, Hidden>);
  constructor(
    inputSize: In,
    hiddenSize: Hidden,
    options: KnownOptions<"GRU", Options, RecurrentOptions, Options>,
  );
  constructor(inputSize: In, hiddenSize: unknown, options?: unknown) {
    super("GRU", GATED, inputSize, hiddenSize, typed(options));
  }
}

/**
 * A long short-term memory, batch first. Its state is `{ hidden, cell }`.
 *
 * @example
 * ```ts
 * const lstm = new LSTM(4, 8, { bidirectional: true });
 * const first = lstm.forward(randn([2, 5, 4]));
 * first.output; // Tensor<[2, 5, 16], "float32">
 * lstm.forward(randn([2, 9, 4]), first).cell; // Tensor<[2, 2, 8], "float32">
 * ```
 */
export class LSTM<
  In extends number,
  Hidden extends number,
  const in out Options extends RecurrentOptions | undefined = undefined,
> extends Recurrent<"LSTM", 4, In, Hidden, Options> {
  constructor(inputSize: In, hiddenSize: WithoutOptions<Options, Hidden>);
  constructor(
    inputSize: In,
    hiddenSize: Hidden,
    options: KnownOptions<"LSTM", Options, RecurrentOptions, Options>,
  );
  constructor(inputSize: In, hiddenSize: unknown, options?: unknown) {
    super("LSTM", LONG_SHORT_TERM, inputSize, hiddenSize, typed(options));
  }
}
