import { showValue } from "../core/show.js";
import { expectAmount, readFlag } from "../ops/arguments.js";
import type { Algorithm, BaseSettings } from "./algorithm.js";
import type { OptimizerOptions, ParameterSource } from "./groups.js";
import { Optimizer } from "./optimizer.js";
import { adamStep } from "./steps.js";

/** The settings of `Adam` and `AdamW`. */
export interface AdamSettings extends BaseSettings {
  /** How slowly the averages of the gradient and of its square move; `[0.9, 0.999]` by default. */
  betas: readonly [number, number];
  /** Added to the denominator; 1e-8 by default. */
  eps: number;
  /** Pulls parameters towards zero; by default 0 for `Adam` and 0.01 for `AdamW`. */
  weightDecay: number;
  /** Divides by the largest average square so far. Off by default. */
  amsgrad: boolean;
  /** Climbs the gradient. Off by default. */
  maximize: boolean;
}

function checkBetas(name: string, betas: unknown): [number, number] {
  const isRate = (beta: unknown): boolean => typeof beta === "number" && beta >= 0 && beta < 1;
  if (Array.isArray(betas) && betas.length === 2 && isRate(betas[0]) && isRate(betas[1]))
    return [betas[0], betas[1]];
  const shown = Array.isArray(betas) ? `[${betas.map(showValue).join(", ")}]` : showValue(betas);
  throw new RangeError(`${name}: betas must be two numbers, 0 or more and less than 1; got ${shown}`);
}

function adam(name: "Adam" | "AdamW"): Algorithm<AdamSettings> {
  const isDecoupled = name === "AdamW";
  const weightDecay = isDecoupled ? 0.01 : 0;
  return {
    name,
    defaults: { lr: 1e-3, betas: [0.9, 0.999], eps: 1e-8, weightDecay, amsgrad: false, maximize: false },
    slots: ["exp_avg", "exp_avg_sq", "max_exp_avg_sq"],
    requiredSlots: ["exp_avg", "exp_avg_sq"],
    check: (given) => ({
      lr: expectAmount(name, "lr", given.lr),
      betas: checkBetas(name, given.betas),
      eps: expectAmount(name, "eps", given.eps),
      weightDecay: expectAmount(name, "weightDecay", given.weightDecay),
      amsgrad: readFlag(name, "amsgrad", given.amsgrad),
      maximize: readFlag(name, "maximize", given.maximize),
    }),
    update(step, settings) {
      const moments = {
        expAvg: step.slot("exp_avg"),
        expAvgSq: step.slot("exp_avg_sq"),
        maxExpAvgSq: settings.amsgrad ? step.slot("max_exp_avg_sq") : undefined,
      };
      adamStep(step.parameter, step.grad, moments, { ...settings, step: step.number, isDecoupled });
    },
  };
}

/**
 * Adam, computed as PyTorch does. Its weight decay is added to the gradient; `AdamW` is usually the better choice
 * for that.
 *
 * @example
 * ```ts
 * const optimizer = new Adam(new Linear(4, 2).parameters(), { lr: 0.01 });
 * ```
 */
export class Adam extends Optimizer<AdamSettings> {
  constructor(parameters: ParameterSource<AdamSettings>, options?: OptimizerOptions<AdamSettings>) {
    super(adam("Adam"), parameters, options);
  }
}

/**
 * Adam with a weight decay that shrinks the parameters directly, computed as PyTorch does.
 *
 * @example
 * ```ts
 * const parameters = new Linear(4, 2).parameters();
 * const matrices = parameters.filter((each) => each.ndim > 1);
 * const others = parameters.filter((each) => each.ndim <= 1);
 * const optimizer = new AdamW([{ params: matrices }, { params: others, weightDecay: 0 }], { weightDecay: 0.1 });
 * ```
 */
export class AdamW extends Optimizer<AdamSettings> {
  constructor(parameters: ParameterSource<AdamSettings>, options?: OptimizerOptions<AdamSettings>) {
    super(adam("AdamW"), parameters, options);
  }
}
