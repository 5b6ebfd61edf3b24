// The schedules that are one formula. Each follows PyTorch's arithmetic, so the rates agree to the last digits.
import { checkOptions, checkSynchronous, expectAmount } from "../../ops/arguments.js";
import { typed } from "../../ops/seam.js";
import type { Optimizer } from "../optimizer.js";
import { LRScheduler } from "./scheduler.js";
import { expectMilestones, expectOptimizer, expectSteps, perGroup } from "./settings.js";

/** The options of `StepLR` and `MultiStepLR`. */
export interface DecayOptions {
  /** What each decay multiplies the rates by; 0.1 by default. */
  readonly gamma?: number | undefined;
}

function readGamma(name: string, options: DecayOptions | undefined): number {
  checkOptions(name, options, ["gamma"]);
  return expectAmount(name, "gamma", options?.gamma ?? 0.1);
}

/**
 * Multiplies the rates by `gamma` every `stepSize` steps.
 *
 * @example
 * ```ts
 * const scheduler = new StepLR(new Adam(new Linear(4, 2).parameters()), 30, { gamma: 0.5 });
 * ```
 */
export class StepLR extends LRScheduler {
  constructor(optimizer: Optimizer, stepSize: number, options?: DecayOptions) {
    const name = "StepLR";
    const [period, gamma] = [expectSteps(name, "stepSize", stepSize, 1), readGamma(name, options)];
    super(optimizer, {
      name,
      rateAt: (step, { current }) => (step > 0 && step % period === 0 ? current * gamma : current),
    });
  }
}

/**
 * Multiplies the rates by `gamma` at each of `milestones`.
 *
 * @example
 * ```ts
 * const scheduler = new MultiStepLR(new Adam(new Linear(4, 2).parameters()), [30, 80]);
 * ```
 */
export class MultiStepLR extends LRScheduler {
  constructor(optimizer: Optimizer, milestones: readonly number[], options?: DecayOptions) {
    const name = "MultiStepLR";
    const [steps, gamma] = [expectMilestones(name, milestones), readGamma(name, options)];
    super(optimizer, {
      name,
      rateAt: (step, { current }) => current * gamma ** steps.filter((each) => each === step).length,
    });
  }
}

/**
 * Multiplies the rates by `gamma` at every step.
 *
 * @example
 * ```ts
 * const scheduler = new ExponentialLR(new Adam(new Linear(4, 2).parameters()), 0.95);
 * ```
 */
export class ExponentialLR extends LRScheduler {
  constructor(optimizer: Optimizer, gamma: number) {
    const name = "ExponentialLR";
    expectAmount(name, "gamma", gamma);
    super(optimizer, { name, rateAt: (step, { current }) => (step === 0 ? current : current * gamma) });
  }
}

/** The options of `LinearLR`. */
export interface LinearLROptions {
  /** The share of the rates to start from, above 0 and at most 1; a third by default. */
  readonly startFactor?: number | undefined;
  /** The share to end at; 1 by default. */
  readonly endFactor?: number | undefined;
  /** How many steps that takes; 5 by default. */
  readonly totalIters?: number | undefined;
}

/**
 * Moves the rates in a straight line from one share of themselves to another, as a warm-up does.
 *
 * @example
 * ```ts
 * const warmUp = new LinearLR(new Adam(new Linear(4, 2).parameters()), { startFactor: 0.01, totalIters: 100 });
 * ```
 */
export class LinearLR extends LRScheduler {
  constructor(optimizer: Optimizer, options?: LinearLROptions) {
    const name = "LinearLR";
    checkOptions(name, options, ["startFactor", "endFactor", "totalIters"]);
    const start = expectAmount(name, "startFactor", options?.startFactor ?? 1 / 3, 1);
    if (start === 0)
      throw new RangeError(`${name}: startFactor must be above 0, since later rates are multiples of it`);
    const rise = expectAmount(name, "endFactor", options?.endFactor ?? 1, 1) - start;
    const total = expectSteps(name, "totalIters", options?.totalIters ?? 5, 0);
    super(optimizer, {
      name,
      rateAt(step, { current }) {
        if (step === 0) return current * start;
        return step > total ? current : current * (1 + rise / (total * start + (step - 1) * rise));
      },
    });
  }
}

/** The options of `CosineAnnealingLR`. */
export interface CosineAnnealingLROptions {
  /** The lowest rate; 0 by default. */
  readonly etaMin?: number | undefined;
}

/**
 * Lowers the rates along half a cosine, to `etaMin` after `tMax` steps. As in PyTorch, they then rise again.
 *
 * @example
 * ```ts
 * const scheduler = new CosineAnnealingLR(new Adam(new Linear(4, 2).parameters()), 1000, { etaMin: 1e-5 });
 * ```
 */
export class CosineAnnealingLR extends LRScheduler {
  constructor(optimizer: Optimizer, tMax: number, options?: CosineAnnealingLROptions) {
    const name = "CosineAnnealingLR";
    checkOptions(name, options, ["etaMin"]);
    expectSteps(name, "tMax", tMax, 1);
    const lowest = expectAmount(name, "etaMin", options?.etaMin ?? 0);
    const height = (step: number): number => 1 + Math.cos((Math.PI * step) / tMax);
    super(optimizer, {
      name,
      rateAt(step, { current, base }) {
        if (step === 0) return current;
        // Just after the bottom there is no height to take a ratio of.
        if ((step - 1 - tMax) % (2 * tMax) === 0) return current + ((base - lowest) * (2 - height(1))) / 2;
        return (height(step) / height(step - 1)) * (current - lowest) + lowest;
      },
    });
  }
}

/** From the number of steps so far to a share of the first rate. */
export type RateFactor = (step: number) => number;

/**
 * Sets each rate to its first value times a function of the step: one function for all groups, or one for each.
 *
 * @example
 * ```ts
 * const scheduler = new LambdaLR(new Adam(new Linear(4, 2).parameters()), (step) => 1 / Math.sqrt(step + 1));
 * ```
 */
export class LambdaLR extends LRScheduler {
  constructor(optimizer: Optimizer, lrLambda: RateFactor | readonly RateFactor[]) {
    const name = "LambdaLR";
    const factors = perGroup(
      name,
      "lrLambda",
      expectOptimizer(name, optimizer),
      lrLambda,
      (factor): RateFactor => {
        checkSynchronous(name, factor);
        return typed(factor);
      },
    );
    super(optimizer, {
      name,
      rateAt: (step, { index, base }) =>
        base * expectAmount(name, `the factor for step ${step}`, factors[index](step)),
    });
  }
}
