import { expectAmount, readFlag } from "../ops/arguments.js";
import { add_, div, mul_ } from "../ops/elementwise/arithmetic.js";
import { fill_ } from "../ops/elementwise/overwrite.js";
import { sqrt, square } from "../ops/elementwise/unary.js";
import { type Algorithm, type BaseSettings, composedUpdate } from "./algorithm.js";
import type { OptimizerOptions, ParameterSource } from "./groups.js";
import { Optimizer } from "./optimizer.js";

/** The settings of `Adagrad`, whose learning rate is 0.01 by default. */
export interface AdagradSettings extends BaseSettings {
  /** The rate is divided by 1 plus this much for each earlier step; 0 by default. */
  lrDecay: number;
  /** This much of each parameter is added to its gradient; 0 by default. */
  weightDecay: number;
  /** What the sum of squares starts from; 0 by default. */
  initialAccumulatorValue: number;
  /** Added to the denominator; 1e-10 by default. */
  eps: number;
  /** Climbs the gradient. Off by default. */
  maximize: boolean;
}

const summedSquares: Algorithm<AdagradSettings> = {
  name: "Adagrad",
  defaults: { lr: 1e-2, lrDecay: 0, weightDecay: 0, initialAccumulatorValue: 0, eps: 1e-10, maximize: false },
  slots: ["sum"],
  requiredSlots: ["sum"],
  check: (given) => ({
    lr: expectAmount("Adagrad", "lr", given.lr),
    lrDecay: expectAmount("Adagrad", "lrDecay", given.lrDecay),
    weightDecay: expectAmount("Adagrad", "weightDecay", given.weightDecay),
    initialAccumulatorValue: expectAmount(
      "Adagrad",
      "initialAccumulatorValue",
      given.initialAccumulatorValue,
    ),
    eps: expectAmount("Adagrad", "eps", given.eps),
    maximize: readFlag("Adagrad", "maximize", given.maximize),
  }),
  update: composedUpdate((grad, { slot, isNew, number }, { lr, lrDecay, initialAccumulatorValue, eps }) => {
    if (isNew) fill_(slot("sum"), initialAccumulatorValue);
    const total = add_(slot("sum"), square(grad));
    return mul_(div(grad, add_(sqrt(total), eps)), lr / (1 + (number - 1) * lrDecay));
  }),
};

/**
 * Divides each gradient by the root of the sum of all its squares so far, computed as PyTorch does.
 *
 * @example
 * ```ts
 * const optimizer = new Adagrad(new Linear(4, 2).parameters(), { lr: 0.1 });
 * ```
 */
export class Adagrad extends Optimizer<AdagradSettings> {
  constructor(parameters: ParameterSource<AdagradSettings>, options?: OptimizerOptions<AdagradSettings>) {
    super(summedSquares, parameters, options);
  }
}
