// Reading a scheduler's arguments.
import { showValue } from "../../core/show.js";
import { expectAmount } from "../../ops/arguments.js";
import { Optimizer } from "../optimizer.js";

export function expectOptimizer(name: string, value: unknown): Optimizer {
  if (value instanceof Optimizer) return value;
  throw new TypeError(`${name}: expected an optimizer; got ${showValue(value)}`);
}

export function expectSteps(name: string, role: string, value: unknown, least: number): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= least) return value;
  throw new RangeError(`${name}: ${role} must be a whole number, ${least} or more; got ${showValue(value)}`);
}

export function expectMilestones(name: string, value: unknown): number[] {
  if (Array.isArray(value)) return Array.from(value, (step) => expectSteps(name, "a milestone", step, 0));
  throw new TypeError(`${name}: the milestones are an array of steps; got ${showValue(value)}`);
}

/** A setting for each group of `optimizer`, from one for all or from a list. */
export function perGroup<Value>(
  name: string,
  role: string,
  optimizer: Optimizer,
  given: unknown,
  read: (value: unknown) => Value,
): Value[] {
  const { paramGroups } = optimizer;
  if (!Array.isArray(given)) return paramGroups.map(() => read(given));
  if (given.length === paramGroups.length) return Array.from(given, read);
  throw new RangeError(
    `${name}: ${role} lists ${given.length}, but the optimizer has ${paramGroups.length} groups`,
  );
}

export function amountPerGroup(name: string, role: string, optimizer: Optimizer, given: unknown): number[] {
  return perGroup(name, role, optimizer, given, (value) => expectAmount(name, role, value));
}
