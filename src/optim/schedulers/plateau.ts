import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { SavedState, StateDict } from "../../nn/state.js";
import { checkOptions, expectAmount, expectValue, readChoice } from "../../ops/arguments.js";
import { item } from "../../ops/values/read.js";
import type { Optimizer } from "../optimizer.js";
import { ratesOf, setRates } from "./scheduler.js";
import { amountPerGroup, expectOptimizer, expectSteps } from "./settings.js";
import { readSchedulerState, writeSchedulerState } from "./state.js";

const NAME = "ReduceLROnPlateau";

/** The options of `ReduceLROnPlateau`. */
export interface ReduceLROnPlateauOptions {
  /** Whether the metric should fall, as by default, or rise. */
  readonly mode?: "min" | "max" | undefined;
  /** What the rates are multiplied by, below 1; 0.1 by default. */
  readonly factor?: number | undefined;
  /** How many steps without improvement are let pass; 10 by default. */
  readonly patience?: number | undefined;
  /** How much better counts as an improvement; 1e-4 by default. */
  readonly threshold?: number | undefined;
  /** Whether that is a share of the best so far, as by default, or an amount. */
  readonly thresholdMode?: "rel" | "abs" | undefined;
  /** How many steps after a reduction do not count; 0 by default. */
  readonly cooldown?: number | undefined;
  /** The lowest rate, for all groups or for each; 0 by default. */
  readonly minLr?: number | readonly number[] | undefined;
  /** A smaller change than this is not made; 1e-8 by default. */
  readonly eps?: number | undefined;
}

/** By the names in its state dict. */
type Watch = { last_epoch: number; best: number; num_bad_epochs: number; cooldown_counter: number };

/**
 * Lowers the rates when a metric has stopped improving.
 *
 * @example
 * ```ts
 * const optimizer = new SGD(new Linear(4, 2).parameters(), { lr: 1 });
 * const scheduler = new ReduceLROnPlateau(optimizer, { factor: 0.5, patience: 1 });
 * for (const loss of [3, 2, 2, 2]) scheduler.step(loss);
 * optimizer.lr; // 0.5
 * ```
 */
export class ReduceLROnPlateau {
  /** The optimizer whose rates it sets. */
  readonly optimizer: Optimizer;
  readonly #improves: (metric: number, best: number) => boolean;
  readonly #reduced: (rate: number, index: number) => number;
  readonly #patience: number;
  readonly #cooldown: number;
  #watch: Watch;

  constructor(optimizer: Optimizer, options?: ReduceLROnPlateauOptions) {
    this.optimizer = expectOptimizer(NAME, optimizer);
    checkOptions(NAME, options, [
      "mode",
      "factor",
      "patience",
      "threshold",
      "thresholdMode",
      "cooldown",
      "minLr",
      "eps",
    ]);
    const sign = readChoice(NAME, "mode", options?.mode, ["min", "max"]) === "min" ? -1 : 1;
    const isRelative = readChoice(NAME, "thresholdMode", options?.thresholdMode, ["rel", "abs"]) === "rel";
    const margin = sign * expectAmount(NAME, "threshold", options?.threshold ?? 1e-4);
    const factor = expectAmount(NAME, "factor", options?.factor ?? 0.1);
    if (factor >= 1) throw new RangeError(`${NAME}: factor must be below 1; got ${factor}`);
    const floors = amountPerGroup(NAME, "minLr", optimizer, options?.minLr ?? 0);
    const eps = expectAmount(NAME, "eps", options?.eps ?? 1e-8);

    this.#improves = (metric, best) =>
      sign * metric > sign * (isRelative ? best * (1 + margin) : best + margin);
    this.#reduced = (rate, index) => {
      const lower = Math.max(rate * factor, floors[index]);
      return rate - lower > eps ? lower : rate;
    };
    this.#patience = expectSteps(NAME, "patience", options?.patience ?? 10, 0);
    this.#cooldown = expectSteps(NAME, "cooldown", options?.cooldown ?? 0, 0);
    this.#watch = { last_epoch: 0, best: -sign * Infinity, num_bad_epochs: 0, cooldown_counter: 0 };
  }

  /** How many times `step` has been called. */
  get lastEpoch(): number {
    return this.#watch.last_epoch;
  }

  /**
   * Takes the latest metric, such as a validation loss, as a number or a tensor of one element.
   *
   * @example
   * ```ts
   * new ReduceLROnPlateau(new Adam(new Linear(4, 2).parameters())).step(tensor(0.25));
   * ```
   */
  step(metric: number | TensorLike): void {
    const given = expectValue(NAME, metric);
    const value = Number(typeof given === "object" ? item(given) : given);
    const watch = this.#watch;
    watch.last_epoch++;
    watch.num_bad_epochs++;
    if (this.#improves(value, watch.best)) Object.assign(watch, { best: value, num_bad_epochs: 0 });
    if (watch.cooldown_counter > 0)
      Object.assign(watch, { cooldown_counter: watch.cooldown_counter - 1, num_bad_epochs: 0 });
    if (watch.num_bad_epochs <= this.#patience) return;
    setRates(this.optimizer, ratesOf(this.optimizer).map(this.#reduced));
    Object.assign(watch, { cooldown_counter: this.#cooldown, num_bad_epochs: 0 });
  }

  /**
   * The rate of each group.
   *
   * @example
   * ```ts
   * new ReduceLROnPlateau(new Adam(new Linear(4, 2).parameters())).getLastLr(); // [0.001]
   * ```
   */
  getLastLr(): number[] {
    return ratesOf(this.optimizer);
  }

  /**
   * The best metric, the counts and the groups' rates, as tensors by name. Later versions of shapewise will load it.
   *
   * @example
   * ```ts
   * const bytes = encodeSafetensors(new ReduceLROnPlateau(new Adam(new Linear(4, 2).parameters())).stateDict());
   * ```
   */
  stateDict(): StateDict {
    return writeSchedulerState(NAME, { ...this.#watch, lrs: this.getLastLr() });
  }

  /**
   * Resumes from a `stateDict()`, and restores the optimizer's rates. The settings stay those that it was built with.
   *
   * @example
   * ```ts
   * const scheduler = new ReduceLROnPlateau(new Adam(new Linear(4, 2).parameters()));
   * scheduler.loadStateDict(scheduler.stateDict());
   * ```
   */
  loadStateDict(state: SavedState): void {
    const { lrs, ...watch } = readSchedulerState(NAME, { ...this.#watch, lrs: this.getLastLr() }, state);
    this.#watch = watch;
    setRates(this.optimizer, lrs);
  }
}
