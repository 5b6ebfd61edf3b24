import { showShape, showValue } from "../../core/show.js";
import type { Optimizer } from "../optimizer.js";
import { LRScheduler, type Schedule, scheduleOf } from "./scheduler.js";
import { expectMilestones, expectOptimizer } from "./settings.js";

const NAME = "SequentialLR";

function schedulesOf(optimizer: Optimizer, schedulers: readonly LRScheduler[]): Schedule[] {
  if (!Array.isArray(schedulers))
    throw new TypeError(`${NAME}: the schedulers are an array; got ${showValue(schedulers)}`);
  return Array.from(schedulers, (scheduler, position) => {
    const schedule = scheduleOf(scheduler);
    if (schedule === undefined)
      throw new TypeError(`${NAME}: item ${position} is not a scheduler that goes by steps alone`);
    if (scheduler.optimizer !== optimizer)
      throw new Error(`${NAME}: scheduler ${position} belongs to another optimizer`);
    return schedule;
  });
}

/**
 * Runs schedulers one after another, changing over at each of `milestones`. Each starts from the first rates. Step
 * only this one.
 *
 * @example
 * ```ts
 * const optimizer = new AdamW(new Linear(4, 2).parameters());
 * const warmUp = new LinearLR(optimizer, { startFactor: 0.01, totalIters: 100 });
 * const scheduler = new SequentialLR(optimizer, [warmUp, new CosineAnnealingLR(optimizer, 900)], [100]);
 * ```
 */
export class SequentialLR extends LRScheduler {
  constructor(optimizer: Optimizer, schedulers: readonly LRScheduler[], milestones: readonly number[]) {
    const schedules = schedulesOf(expectOptimizer(NAME, optimizer), schedulers);
    const starts = [0, ...expectMilestones(NAME, milestones)];
    if (starts.length !== schedules.length) {
      throw new RangeError(
        `${NAME}: needs one milestone fewer than schedulers; got ${starts.length - 1} and ${schedules.length}`,
      );
    }
    if (starts.some((start, position) => start < starts[position - 1])) {
      throw new RangeError(
        `${NAME}: the milestones must be in rising order; got ${showShape(starts.slice(1))}`,
      );
    }
    const stageAt = (step: number): [Schedule, number] => {
      const position = starts.findLastIndex((start) => start <= step);
      return [schedules[position], step - starts[position]];
    };
    super(optimizer, {
      name: NAME,
      rateAt(step, group) {
        const [schedule, ownStep] = stageAt(step);
        return schedule.rateAt(ownStep, ownStep === 0 ? { ...group, current: group.base } : group);
      },
      momentumAt(step, index) {
        const [schedule, ownStep] = stageAt(step);
        return schedule.momentumAt?.(ownStep, index);
      },
    });
  }
}
