import type { RawTensor } from "../autograd/raw-tensor.js";
import { expectAmount, readFlag } from "../ops/arguments.js";
import { add_, div, mul, mul_, sub } from "../ops/elementwise/arithmetic.js";
import { sqrt, square } from "../ops/elementwise/unary.js";
import { type Algorithm, type BaseSettings, composedUpdate } from "./algorithm.js";
import type { OptimizerOptions, ParameterSource } from "./groups.js";
import { Optimizer } from "./optimizer.js";

/** The settings of `RMSprop`, whose learning rate is 0.01 by default. */
export interface RMSpropSettings extends BaseSettings {
  /** How slowly the average of the gradient's square moves; 0.99 by default. */
  alpha: number;
  /** Added to the denominator; 1e-8 by default. */
  eps: number;
  /** This much of each parameter is added to its gradient; 0 by default. */
  weightDecay: number;
  /** How much of the last step's velocity carries over; 0 by default. */
  momentum: number;
  /** Divides by the gradient's deviation instead of its root mean square. Off by default. */
  centered: boolean;
  /** Climbs the gradient. Off by default. */
  maximize: boolean;
}

const rootMeanSquare: Algorithm<RMSpropSettings> = {
  name: "RMSprop",
  defaults: {
    lr: 1e-2,
    alpha: 0.99,
    eps: 1e-8,
    weightDecay: 0,
    momentum: 0,
    centered: false,
    maximize: false,
  },
  slots: ["square_avg", "momentum_buffer", "grad_avg"],
  requiredSlots: ["square_avg"],
  check: (given) => ({
    lr: expectAmount("RMSprop", "lr", given.lr),
    alpha: expectAmount("RMSprop", "alpha", given.alpha),
    eps: expectAmount("RMSprop", "eps", given.eps),
    weightDecay: expectAmount("RMSprop", "weightDecay", given.weightDecay),
    momentum: expectAmount("RMSprop", "momentum", given.momentum),
    centered: readFlag("RMSprop", "centered", given.centered),
    maximize: readFlag("RMSprop", "maximize", given.maximize),
  }),
  update: composedUpdate((grad, { slot }, { lr, alpha, eps, momentum, centered }) => {
    const blend = (average: RawTensor, value: RawTensor): RawTensor =>
      add_(mul_(average, alpha), mul(value, 1 - alpha));
    const meanSquare = blend(slot("square_avg"), square(grad));
    const spread = centered ? sub(meanSquare, square(blend(slot("grad_avg"), grad))) : meanSquare;
    const change = div(grad, add_(sqrt(spread), eps));
    return mul(momentum > 0 ? add_(mul_(slot("momentum_buffer"), momentum), change) : change, lr);
  }),
};

/**
 * Divides each gradient by a moving root mean square of its own, computed as PyTorch does.
 *
 * @example
 * ```ts
 * const optimizer = new RMSprop(new Linear(4, 2).parameters(), { lr: 0.001, momentum: 0.9 });
 * ```
 */
export class RMSprop extends Optimizer<RMSpropSettings> {
  constructor(parameters: ParameterSource<RMSpropSettings>, options?: OptimizerOptions<RMSpropSettings>) {
    super(rootMeanSquare, parameters, options);
  }
}
