// One step of a recurrent network, for a loop of your own.
import type { BoxDType } from "../../../types/core/dtype.js";
import type { Checked } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { CellLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted, OutcomeOf } from "../../../types/layers/rule.js";
import type { CheckState } from "../../../types/rules/nn/recurrent.js";
import type { Times } from "../../../types/size/operators.js";
import { checkSize } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { readFlag } from "../../ops/arguments.js";
import { typed } from "../../ops/seam.js";
import { checkSetting } from "../../ops/spatial/rules/window.js";
import type { Tensor } from "../../tensor/tensor.js";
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
import { checkOneStep } from "../rules/recurrent.js";
import { expectInput, type Output, weightDType, type WithDType } from "./common.js";

interface CellOptions {
  /** Whether to learn biases. On by default. */
  readonly bias?: boolean | undefined;
}

interface ElmanOptions extends CellOptions {
  /** `"tanh"` by default. */
  readonly nonlinearity?: "tanh" | "relu" | undefined;
}

class RecurrentCell<
  Gates extends number,
  In extends number,
  Hidden extends number,
  Element extends FloatDType,
> extends Module {
  /** From the input to each gate, one above another. */
  declare weight_ih: Tensor<[Times<Gates, Hidden>, In], Element>;
  /** From the hidden values to each gate. */
  declare weight_hh: Tensor<[Times<Gates, Hidden>, Hidden], Element>;
  /** Missing if the cell was built with `bias: false`. */
  declare bias_ih: Tensor<[Times<Gates, Hidden>], Element> | undefined;
  /** Missing if the cell was built with `bias: false`. */
  declare bias_hh: Tensor<[Times<Gates, Hidden>], Element> | undefined;
  readonly #blueprint: Blueprint;
  readonly #inputSize: number;

  constructor(
    name: string,
    recurrence: Recurrence,
    inputSize: In,
    hiddenSize: Hidden,
    options: CellOptions | undefined,
  ) {
    super();
    const dtype = weightDType(name, options, "bias", ...(name === "RNNCell" ? ["nonlinearity"] : []));
    this.#inputSize = checkSize(name, inputSize);
    this.#blueprint = {
      name,
      recurrence,
      dtype,
      hiddenSize: checkSetting(name, "the hidden size", hiddenSize, 1),
      hasBias: readFlag(name, "bias", options?.bias, true),
    };
    addWeights(this, this.#blueprint, inputSize, "");
  }

  /** The next state. */
  protected step(x: unknown, given: unknown): State {
    const { name, recurrence, hiddenSize } = this.#blueprint;
    const input = expectInput(name, x, this.#blueprint);
    checkOneStep(name, input.layout.shape, this.#inputSize);
    return withTemporaries(() => {
      const state = startingState(this.#blueprint, given, input.layout.shape.with(-1, hiddenSize));
      return recurrence.next(toGates(this, "ih", "", input), toGates(this, "hh", "", state[0]), state);
    });
  }
}

/** The parameter for a state, which has the shape of the result. */
type StateFor<Name extends string, Rule, Input, Given> = Checked<
  CheckState<Name, Input, Given, OutcomeOf<Rule, Input>>,
  Given
>;

class OneStateCell<
  Name extends string,
  Gates extends number,
  In extends number,
  Hidden extends number,
  Element extends FloatDType,
> extends RecurrentCell<Gates, In, Hidden, Element> {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: CellLayerRule<Name, In, Hidden, BoxDType<Element, this>>;

  /** The next hidden values, `[batch?, Hidden]`, from `[batch?, In]` and the last, which are zeros by default. */
  forward<Input extends TensorLike, Given extends TensorLike | undefined = undefined>(
    x: Accepted<this["shapeRule"], Input>,
    hidden?: StateFor<Name, this["shapeRule"], Input, Given>,
  ): Output<this["shapeRule"], Input> {
    return typed(this.step(x, hidden)[0]);
  }
}

/**
 * One step of an `RNN`. `mapAlong` makes a loop of it that keeps the length.
 *
 * @example
 * ```ts
 * new RNNCell(4, 8).forward(randn([2, 4]), zeros([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export class RNNCell<
  out In extends number,
  out Hidden extends number,
  out Element extends FloatDType = "float32",
> extends OneStateCell<"RNNCell", 1, In, Hidden, Element> {
  constructor(inputSize: In, hiddenSize: Hidden, ...[options]: WithDType<ElmanOptions, Element>) {
    super("RNNCell", elman("RNNCell", options?.nonlinearity), inputSize, hiddenSize, options);
  }
}

/**
 * One step of a `GRU`.
 *
 * @example
 * ```ts
 * new GRUCell(4, 8).forward(randn([2, 4])); // Tensor<[2, 8], "float32">
 * ```
 */
export class GRUCell<
  out In extends number,
  out Hidden extends number,
  out Element extends FloatDType = "float32",
> extends OneStateCell<"GRUCell", 3, In, Hidden, Element> {
  constructor(inputSize: In, hiddenSize: Hidden, ...[options]: WithDType<CellOptions, Element>) {
    super("GRUCell", GATED, inputSize, hiddenSize, options);
  }
}

type LstmCellRule<In, Hidden, Element, Gate> = CellLayerRule<"LSTMCell", In, Hidden, BoxDType<Element, Gate>>;

/**
 * One step of an `LSTM`.
 *
 * @example
 * ```ts
 * const lstm = new LSTMCell(4, 8);
 * const first = lstm.forward(randn([2, 4]));
 * lstm.forward(randn([2, 4]), first).cell; // Tensor<[2, 8], "float32">
 * ```
 */
export class LSTMCell<
  out In extends number,
  out Hidden extends number,
  out Element extends FloatDType = "float32",
> extends RecurrentCell<4, In, Hidden, Element> {
  constructor(inputSize: In, hiddenSize: Hidden, ...[options]: WithDType<CellOptions, Element>) {
    super("LSTMCell", LONG_SHORT_TERM, inputSize, hiddenSize, options);
  }

  /** The next state, each part `[batch?, Hidden]`, from `[batch?, In]` and the last, which is zeros by default. */
  forward<
    Input extends TensorLike,
    Given extends Record<"hidden" | "cell", TensorLike> | undefined = undefined,
  >(
    x: Accepted<LstmCellRule<In, Hidden, Element, this>, Input>,
    state?: StateFor<"LSTMCell", LstmCellRule<In, Hidden, Element, this>, Input, Given>,
  ): {
    hidden: Output<LstmCellRule<In, Hidden, Element, Input>, Input>;
    cell: Output<LstmCellRule<In, Hidden, Element, Input>, Input>;
  } {
    const [hidden, cell] = this.step(x, state);
    return typed({ hidden, cell });
  }
}
