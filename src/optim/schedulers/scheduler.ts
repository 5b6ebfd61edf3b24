import type { SavedState, StateDict } from "../../nn/state.js";
import type { Optimizer } from "../optimizer.js";
import { expectOptimizer } from "./settings.js";
import { readSchedulerState, writeSchedulerState } from "./state.js";

/** One group of parameters, as a schedule sees it. */
export interface GroupRates {
  readonly index: number;
  /** Its rate now. Schedules that build on this can be used together, as in PyTorch. */
  readonly current: number;
  /** Its rate when the optimizer got its first scheduler. */
  readonly base: number;
}

/** What sets one scheduler apart from another. It changes nothing itself, so a step is taken whole or not at all. */
export interface Schedule {
  readonly name: string;
  rateAt(step: number, group: GroupRates): number;
  /** The momentum, or Adam's first beta, if the schedule sets that too. */
  momentumAt?(step: number, index: number): number | undefined;
}

const baseRates = new WeakMap<Optimizer, readonly number[]>();
const schedules = new WeakMap<object, Schedule>();

export function scheduleOf(scheduler: LRScheduler): Schedule | undefined {
  return schedules.get(scheduler);
}

export function ratesOf({ paramGroups }: Optimizer): number[] {
  return paramGroups.map(({ lr }) => lr);
}

export function setRates({ paramGroups }: Optimizer, rates: readonly number[]): void {
  paramGroups.forEach((group, index) => (group.lr = rates[index]));
}

function setMomentum(group: object, momentum: number): void {
  if ("betas" in group && Array.isArray(group.betas)) group.betas = [momentum, group.betas[1]];
  else Object.assign(group, { momentum });
}

/**
 * What the schedulers share. Each sets the rates for step 0 when it is built, and keeps the groups' rates apart.
 *
 * @example
 * ```ts
 * const optimizer = new SGD(new Linear(4, 2).parameters(), { lr: 1 });
 * const scheduler: LRScheduler = new ExponentialLR(optimizer, 0.5);
 * optimizer.step();
 * scheduler.step();
 * optimizer.lr; // 0.5
 * ```
 */
export class LRScheduler {
  /** The optimizer whose rates it sets. */
  readonly optimizer: Optimizer;
  readonly #schedule: Schedule;
  #steps = 0;
  #lastRates: readonly number[] = [];

  protected constructor(optimizer: Optimizer, schedule: Schedule) {
    this.optimizer = expectOptimizer(schedule.name, optimizer);
    this.#schedule = schedule;
    schedules.set(this, schedule);
    this.#moveTo(0);
  }

  /** How many times `step` has been called. */
  get lastEpoch(): number {
    return this.#steps;
  }

  /**
   * Sets the rates for the next step. Call it after the optimizer's `step`, for each batch or for each epoch.
   *
   * @example
   * ```ts
   * new StepLR(new Adam(new Linear(4, 2).parameters()), 10).step();
   * ```
   */
  step(...surplus: []): void {
    if (surplus.length > 0) throw new TypeError(`${this.#schedule.name}: step takes no arguments`);
    this.#moveTo(this.#steps + 1);
  }

  /**
   * The rate that it last gave each group.
   *
   * @example
   * ```ts
   * new LinearLR(new SGD(new Linear(4, 2).parameters(), { lr: 1 }), { startFactor: 0.25 }).getLastLr(); // [0.25]
   * ```
   */
  getLastLr(): number[] {
    return [...this.#lastRates];
  }

  /**
   * Its place in the schedule and the groups' rates, as tensors by name for `saveSafetensors`. Later versions of
   * shapewise will load it.
   *
   * @example
   * ```ts
   * const bytes = encodeSafetensors(new StepLR(new Adam(new Linear(4, 2).parameters()), 10).stateDict());
   * ```
   */
  stateDict(): StateDict {
    return writeSchedulerState(this.#schedule.name, this.#state());
  }

  /**
   * Resumes from the `stateDict()` of the same kind of scheduler, and restores the optimizer's rates. Unlike in
   * PyTorch, the schedule's settings stay those that it was built with.
   *
   * @throws One error that lists every problem, before anything has changed.
   * @example
   * ```ts
   * const scheduler = new StepLR(new Adam(new Linear(4, 2).parameters()), 10);
   * scheduler.loadStateDict(scheduler.stateDict());
   * ```
   */
  loadStateDict(state: SavedState): void {
    const stored = readSchedulerState(this.#schedule.name, this.#state(), state);
    this.#settle(stored.last_epoch, stored.lrs, stored.base_lrs);
  }

  get #bases(): readonly number[] {
    return baseRates.get(this.optimizer) ?? ratesOf(this.optimizer);
  }

  #state(): { last_epoch: number; base_lrs: number[]; lrs: number[] } {
    return { last_epoch: this.#steps, base_lrs: [...this.#bases], lrs: ratesOf(this.optimizer) };
  }

  #moveTo(step: number): void {
    const bases = this.#bases;
    const rates = ratesOf(this.optimizer).map((current, index) =>
      this.#schedule.rateAt(step, { index, current, base: bases[index] }),
    );
    this.#settle(step, rates, bases);
  }

  #settle(step: number, rates: readonly number[], bases: readonly number[]): void {
    const momenta = rates.map((_, index) => this.#schedule.momentumAt?.(step, index));
    momenta.forEach(
      (momentum, index) => momentum === undefined || setMomentum(this.optimizer.paramGroups[index], momentum),
    );
    setRates(this.optimizer, rates);
    baseRates.set(this.optimizer, bases);
    this.#lastRates = rates;
    this.#steps = step;
  }
}
