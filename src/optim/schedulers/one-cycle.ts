import { checkOptions, expectAmount, readChoice, readFlag } from "../../ops/arguments.js";
import type { Optimizer } from "../optimizer.js";
import { LRScheduler } from "./scheduler.js";
import { amountPerGroup, expectOptimizer, expectSteps } from "./settings.js";

const NAME = "OneCycleLR";

/** The options of `OneCycleLR`. Give `totalSteps`, or `epochs` and `stepsPerEpoch`. */
export interface OneCycleLROptions {
  /** The length of the cycle. */
  readonly totalSteps?: number | undefined;
  /** With `stepsPerEpoch`, another way to give the length. */
  readonly epochs?: number | undefined;
  /** How many batches an epoch has. */
  readonly stepsPerEpoch?: number | undefined;
  /** The share of the cycle in which the rate rises; 0.3 by default. */
  readonly pctStart?: number | undefined;
  /** The shape of each phase; `"cos"` by default. */
  readonly annealStrategy?: "cos" | "linear" | undefined;
  /** Whether the momentum, or Adam's first beta, falls as the rate rises. On by default. */
  readonly cycleMomentum?: boolean | undefined;
  /** The momentum at the peak rate; 0.85 by default. */
  readonly baseMomentum?: number | readonly number[] | undefined;
  /** The momentum at both ends; 0.95 by default. */
  readonly maxMomentum?: number | readonly number[] | undefined;
  /** The first rate is the peak over this; 25 by default. */
  readonly divFactor?: number | undefined;
  /** The last rate is the first over this; 10,000 by default. */
  readonly finalDivFactor?: number | undefined;
  /** Falls back to the first rate as fast as it rose, and only then goes lower. Off by default. */
  readonly threePhase?: boolean | undefined;
}

const KNOWN_OPTIONS = [
  "totalSteps",
  "epochs",
  "stepsPerEpoch",
  "pctStart",
  "annealStrategy",
  "cycleMomentum",
  "baseMomentum",
  "maxMomentum",
  "divFactor",
  "finalDivFactor",
  "threePhase",
];

function readLength({ totalSteps, epochs, stepsPerEpoch }: OneCycleLROptions): number {
  if (totalSteps !== undefined) return expectSteps(NAME, "totalSteps", totalSteps, 1);
  if (epochs === undefined && stepsPerEpoch === undefined)
    throw new TypeError(`${NAME}: give totalSteps, or epochs and stepsPerEpoch`);
  return expectSteps(NAME, "epochs", epochs, 1) * expectSteps(NAME, "stepsPerEpoch", stepsPerEpoch, 1);
}

/** Gives the value at a step of a setting that goes from `first` up or down to `peak`, and ends at `last`. */
type Cycle = (step: number, first: number, peak: number, last: number) => number;

function readCycle(options: OneCycleLROptions): Cycle {
  const total = readLength(options);
  const rising = expectAmount(NAME, "pctStart", options.pctStart ?? 0.3, 1) * total;
  const isCosine = readChoice(NAME, "annealStrategy", options.annealStrategy, ["cos", "linear"]) === "cos";
  const hasThree = readFlag(NAME, "threePhase", options.threePhase);
  const edges = [0, rising - 1, ...(hasThree ? [2 * rising - 2] : []), total - 1];
  return (step, first, peak, last) => {
    if (step > total) throw new RangeError(`${NAME}: step ${step} is past the end of a cycle of ${total}`);
    const levels = hasThree ? [first, peak, first, last] : [first, peak, last];
    const end = edges.findIndex((edge, at) => at > 0 && (step <= edge || at === edges.length - 1));
    const [from, to] = levels.slice(end - 1);
    const length = edges[end] - edges[end - 1];
    const done = length === 0 ? 1 : (step - edges[end - 1]) / length;
    return isCosine ? to + ((from - to) / 2) * (Math.cos(Math.PI * done) + 1) : (to - from) * done + from;
  };
}

function readDivisor(role: string, value: unknown): number {
  if (value === 0) throw new RangeError(`${NAME}: ${role} cannot be 0`);
  return expectAmount(NAME, role, value);
}

/**
 * Raises the rate to `maxLr` and then lowers it far below where it began. Step it after every batch.
 *
 * @example
 * ```ts
 * const scheduler = new OneCycleLR(new AdamW(new Linear(4, 2).parameters()), 0.01, { totalSteps: 1000 });
 * ```
 */
export class OneCycleLR extends LRScheduler {
  constructor(optimizer: Optimizer, maxLr: number | readonly number[], options: OneCycleLROptions) {
    checkOptions(NAME, options, KNOWN_OPTIONS);
    const peaks = amountPerGroup(NAME, "maxLr", expectOptimizer(NAME, optimizer), maxLr);
    const cycle = readCycle(options ?? {});
    const startDivisor = readDivisor("divFactor", options.divFactor ?? 25);
    const endDivisor = readDivisor("finalDivFactor", options.finalDivFactor ?? 1e4);
    const lows = amountPerGroup(NAME, "baseMomentum", optimizer, options.baseMomentum ?? 0.85);
    const highs = amountPerGroup(NAME, "maxMomentum", optimizer, options.maxMomentum ?? 0.95);
    const cyclesMomentum = readFlag(NAME, "cycleMomentum", options.cycleMomentum, true);
    const [group] = optimizer.paramGroups;
    if (cyclesMomentum && !("momentum" in group || "betas" in group)) {
      throw new TypeError(`${NAME}: this optimizer has no momentum. Pass { cycleMomentum: false }`);
    }
    super(optimizer, {
      name: NAME,
      rateAt(step, { index }) {
        const first = peaks[index] / startDivisor;
        // The step after the last continues a straight line downward, where no rate is.
        return Math.max(cycle(step, first, peaks[index], first / endDivisor), 0);
      },
      momentumAt: (step, index) =>
        cyclesMomentum ? cycle(step, highs[index], lows[index], highs[index]) : undefined,
    });
  }
}
