import { expectAmount, readFlag } from "../ops/arguments.js";
import type { Algorithm, BaseSettings } from "./algorithm.js";
import type { OptimizerOptions, ParameterSource } from "./groups.js";
import { Optimizer } from "./optimizer.js";
import { sgdStep } from "./steps.js";

/** The settings of `SGD`. */
export interface SGDSettings extends BaseSettings {
  /** How much of the last step's velocity carries over; 0 by default. */
  momentum: number;
  /** How much of each gradient is kept out of the velocity; 0 by default. */
  dampening: number;
  /** This much of each parameter is added to its gradient; 0 by default. */
  weightDecay: number;
  /** Uses Nesterov's momentum. Off by default. */
  nesterov: boolean;
  /** Climbs the gradient. Off by default. */
  maximize: boolean;
}

const descent: Algorithm<SGDSettings> = {
  name: "SGD",
  defaults: { lr: 1e-3, momentum: 0, dampening: 0, weightDecay: 0, nesterov: false, maximize: false },
  slots: ["momentum_buffer"],
  requiredSlots: [],
  check(given) {
    const settings = {
      lr: expectAmount("SGD", "lr", given.lr),
      momentum: expectAmount("SGD", "momentum", given.momentum),
      dampening: expectAmount("SGD", "dampening", given.dampening),
      weightDecay: expectAmount("SGD", "weightDecay", given.weightDecay),
      nesterov: readFlag("SGD", "nesterov", given.nesterov),
      maximize: readFlag("SGD", "maximize", given.maximize),
    };
    if (settings.nesterov && (settings.momentum === 0 || settings.dampening !== 0)) {
      throw new RangeError("SGD: nesterov needs a momentum and no dampening");
    }
    return settings;
  },
  update(step, settings) {
    const velocity = settings.momentum === 0 ? undefined : step.slot("momentum_buffer");
    sgdStep(step.parameter, step.grad, velocity, { ...settings, isFirst: step.isNew });
  },
};

/**
 * Stochastic gradient descent, with optional momentum, computed as PyTorch does.
 *
 * @example
 * ```ts
 * const optimizer = new SGD(new Linear(4, 2).parameters(), { lr: 0.1, momentum: 0.9 });
 * ```
 */
export class SGD extends Optimizer<SGDSettings> {
  constructor(parameters: ParameterSource<SGDSettings>, options?: OptimizerOptions<SGDSettings>) {
    super(descent, parameters, options);
  }
}
